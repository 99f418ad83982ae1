# Each folder is a static library with an include root of its own, so it sees only the headers of what it links.
function(add_part name)
    cmake_parse_arguments(PARSE_ARGV 1 part "" "" "PUBLIC;PRIVATE;KERNELS")
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${name}/include)
    target_link_libraries(${name} PUBLIC ${part_PUBLIC} PRIVATE ${part_PRIVATE})
    if(part_KERNELS)
        # Highway includes each of these again for every instruction set.
        list(TRANSFORM part_KERNELS PREPEND ${name}/)
        set_source_files_properties(${part_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_include_directories(${name} PRIVATE ${name})
        target_link_libraries(${name} PRIVATE hwy::hwy)
    endif()
endfunction()

add_part(base PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json PRIVATE TBB::tbb PkgConfig::utf8proc PkgConfig::zip)
add_part(image PUBLIC base PRIVATE PkgConfig::imath stb_dxt KERNELS rgba8_rows.cpp bc1_encoder.cpp bc7_encoder.cpp)
add_part(codecs PUBLIC image
         PRIVATE PkgConfig::cgif PkgConfig::deflate PkgConfig::exif PkgConfig::exr PkgConfig::lcms PkgConfig::spng
                 PkgConfig::stb PkgConfig::tiff PkgConfig::webp PkgConfig::zstd)
add_part(mips PUBLIC image KERNELS blend_taps.cpp rgba8_box.cpp)
add_part(project PUBLIC mips PRIVATE PkgConfig::xxhash)
add_part(moire PUBLIC project)
add_part(atlas PUBLIC project)
add_part(importers PUBLIC project codecs PRIVATE csv PkgConfig::pugixml)
add_part(exporters PUBLIC atlas codecs PRIVATE PkgConfig::pugixml)
add_part(ops PUBLIC importers exporters moire PRIVATE base64 PkgConfig::xxhash)
add_part(render PUBLIC atlas moire glad PRIVATE PkgConfig::sdl2)
add_part(document PUBLIC ops Threads::Threads)
add_part(editor PUBLIC document render PRIVATE PkgConfig::imgui PkgConfig::pango)
add_part(cli PRIVATE ops render CLI11::CLI11)

# Apart, so that the run-time library can leave out the code for files.
set_target_properties(base PROPERTIES UNITY_BUILD OFF)
# These wait on the user, not on the processor, and compile much faster so.
foreach(part editor cli)
    target_compile_options(${part} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endforeach()

set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS MIPWRIGHT_VERSION="${PROJECT_VERSION}")

# Compiles a folder's texts in as string literals: NAME.EXT becomes NAME.EXT.inc, and PART_texts.inc lists them by name.
function(embed_texts part folder)
    file(GLOB files CONFIGURE_DEPENDS ${part}/${folder}/*)
    foreach(file ${files})
        cmake_path(GET file FILENAME name)
        file(READ ${file} text)
        file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
        string(APPEND entries "{\"${name}\",\n#include \"${name}.inc\"\n},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${part}_texts.inc CONTENT "@entries@" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    target_include_directories(${part} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder})
endfunction()

embed_texts(render shaders)
embed_texts(ops templates)
embed_texts(exporters templates)

add_subdirectory(runtime)

add_executable(mipwright main.cpp)
target_link_libraries(mipwright PRIVATE cli editor)
set_target_properties(mipwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS mipwright)
