find_package(Catch2 REQUIRED)
find_program(PYTEST_PROGRAM NAMES pytest-3 pytest)
include(Catch)

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC analysis)

# Tests of the libraries, in folders named as those of src.
function(add_catch_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM tests_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_support Catch2::Catch2WithMain ${tests_LIBRARIES})
    # The tests' own code is not what takes time; compiling it is.
    target_compile_options(${name} PRIVATE -O0)
    if(WIN32)
        # Without inlining, the names of templates overflow an object file.
        set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
        target_compile_options(${name} PRIVATE -O1)
        target_link_options(${name} PRIVATE LINKER:--stack,8388608)
    else()
        catch_discover_tests(${name} PROPERTIES TIMEOUT 300 LABELS ${name})
    endif()
endfunction()

add_catch_tests(core_tests FOLDERS base platform mips blocks project atlas pipeline analysis document LIBRARIES document hwy::hwy)
target_compile_definitions(core_tests PRIVATE FROZEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_catch_tests(opengl_tests FOLDERS render editor LIBRARIES window)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
    target_sources(mipwright PRIVATE support/leak_check.cpp)
    target_sources(opengl_tests PRIVATE support/leak_check.cpp)
    set_source_files_properties(support/leak_check.cpp TARGET_DIRECTORY mipwright opengl_tests
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Tests of the built program, which hold it against Pillow, NumPy and ktx-parse.
file(GLOB program_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py editor/window/test_*.py)
foreach(file ${program_tests})
    add_test(NAME ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND ${PYTEST_PROGRAM} -q -rs -p no:cacheprovider ${file})
    set_tests_properties(${file} PROPERTIES TIMEOUT 900
        ENVIRONMENT "MIPWRIGHT=$<TARGET_FILE:mipwright>;PYTHONDONTWRITEBYTECODE=1"
        # A file whose tests all lack their public samples shows as skipped.
        SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
    if(file MATCHES "^editor/window/")
        set_tests_properties(${file} PROPERTIES RESOURCE_LOCK pointer)
    endif()
endforeach()

# For tests/bench/run. The peers are compiled here, with our own optimisation.
add_executable(bench_in_memory bench/in_memory.cpp)
target_link_libraries(bench_in_memory PRIVATE codecs mips stb_dxt stb_image_resize)
add_executable(bench_studio bench/studio.cpp)
target_link_libraries(bench_studio PRIVATE window)
add_executable(bench_bare_window bench/bare_window.cpp)
target_link_libraries(bench_bare_window PRIVATE PkgConfig::imgui)
foreach(target opengl_tests bench_studio)
    target_compile_definitions(${target} PRIVATE ASSETS_FOLDER="${PROJECT_BINARY_DIR}/share/mipwright")
endforeach()

# A room must not see the headers of one that it does not use.
function(add_wrong_include room header)
    file(CONFIGURE OUTPUT wrong_in_${room}.cpp CONTENT "#include \"${header}\"\n")
    add_library(wrong_in_${room} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/wrong_in_${room}.cpp)
    target_link_libraries(wrong_in_${room} PRIVATE ${room})
    set_target_properties(wrong_in_${room} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME "${room} cannot include ${header}"
             COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target wrong_in_${room})
    set_tests_properties("${room} cannot include ${header}" PROPERTIES RUN_SERIAL ON
                         PASS_REGULAR_EXPRESSION "${header}'?:? (No such file|file not found)")
endfunction()
add_wrong_include(mips codecs/codecs.h)
add_wrong_include(atlas_workspace mips_workspace/mips_workspace.h)

# Every build compiles the fuzz targets, so that they keep up. Only the preset "fuzz" links them.
add_library(fuzz_targets OBJECT fuzz/targets.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src/codecs ${PROJECT_SOURCE_DIR}/src/pipeline)
target_link_libraries(fuzz_targets PUBLIC test_support)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
    add_executable(fuzz $<TARGET_OBJECTS:fuzz_targets>)
    target_link_libraries(fuzz PRIVATE test_support -fsanitize=fuzzer)
else()
    target_compile_options(fuzz_targets PRIVATE -O0)
endif()
