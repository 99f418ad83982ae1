if(WIN32)
    set(system windows)
    set(other_system posix)
else()
    set(system posix)
    set(other_system windows)
endif()

# Each room is a static library with an include root of its own, so it sees only the headers of the rooms that it links.
function(add_room folder)
    cmake_parse_arguments(PARSE_ARGV 1 room "" "" "PUBLIC;PRIVATE;KERNELS")
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    # What only one kind of system has is in a folder of that name.
    list(FILTER sources EXCLUDE REGEX "/src/${folder}/${other_system}/")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${folder}/include PRIVATE ${folder})
    target_link_libraries(${name} PUBLIC ${room_PUBLIC} PRIVATE ${room_PRIVATE})
    if(room_KERNELS)
        # Highway includes each of these again for every instruction set.
        list(TRANSFORM room_KERNELS PREPEND ${folder}/)
        set_source_files_properties(${room_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_link_libraries(${name} PRIVATE hwy::hwy)
    endif()
    # These leave the work on texels to other rooms, and compile much faster so.
    if(folder MATCHES "^(editor|cli|document|blocks|project|importers|exporters|pipeline)")
        target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    endif()
endfunction()

add_room(base PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json PRIVATE TBB::tbb)
add_room(platform PUBLIC base PRIVATE PkgConfig::utf8proc PkgConfig::zip)
add_room(compress PUBLIC base PRIVATE astcenc::astcenc stb_dxt KERNELS bc1_encoder.cpp bc7_encoder.cpp)
add_room(image PUBLIC compress platform PRIVATE PkgConfig::imath KERNELS rgba8_rows.cpp)
add_room(codecs PUBLIC image
         PRIVATE PkgConfig::cgif PkgConfig::deflate PkgConfig::exif PkgConfig::exr PkgConfig::lcms PkgConfig::spng
                 PkgConfig::stb PkgConfig::tiff PkgConfig::webp PkgConfig::zstd)
add_room(mips PUBLIC image KERNELS blend_taps.cpp rgba8_box.cpp)
add_room(sampling PUBLIC mips)
add_room(meshes PUBLIC sampling)
add_room(blocks PUBLIC mips PRIVATE PkgConfig::xxhash)
add_room(project PUBLIC blocks sampling PRIVATE PkgConfig::xxhash)
add_room(atlas PUBLIC project)
add_room(importers PUBLIC project codecs meshes
         PRIVATE base64 csv PkgConfig::pugixml PkgConfig::tinygltf PkgConfig::tinyobj)
add_room(exporters PUBLIC atlas codecs PRIVATE PkgConfig::pugixml)
add_room(pipeline PUBLIC importers exporters PRIVATE PkgConfig::xxhash)
add_room(analysis PUBLIC pipeline PRIVATE base64)
add_room(render PUBLIC atlas meshes glad PRIVATE PkgConfig::sdl2)
add_room(document PUBLIC analysis Threads::Threads)
add_room(cli PRIVATE analysis render CLI11::CLI11)

add_room(editor/widgets PUBLIC platform PkgConfig::imgui PRIVATE glad $<TARGET_NAME_IF_EXISTS:PkgConfig::shaping>)
add_room(editor/panels PUBLIC widgets document render)
add_room(editor/dialogs PUBLIC panels)
add_room(editor/mips_workspace PUBLIC panels)
add_room(editor/distance_workspace PUBLIC panels)
add_room(editor/atlas_workspace PUBLIC dialogs)
add_room(editor/library_workspace PUBLIC dialogs)
add_room(editor/shell PUBLIC dialogs PRIVATE mips_workspace distance_workspace atlas_workspace library_workspace)
add_room(editor/window PUBLIC shell)

# Apart, so that the run-time library can leave out the code for files.
set_source_files_properties(platform/memory.cpp platform/${system}/huge_pages.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h would spoil the rest of a unit.
file(GLOB windows_sources CONFIGURE_DEPENDS platform/windows/*.cpp editor/widgets/windows/*.cpp)
set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS MIPWRIGHT_VERSION="${PROJECT_VERSION}")

# Compiles a folder's files in as strings: `grid.vert` becomes `texts::grid_vert`, in "ROOM/texts.h".
function(embed_texts room folder)
    file(GLOB files CONFIGURE_DEPENDS ${room}/${folder}/*)
    foreach(file ${files})
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} name)
        string(TOLOWER ${name} name)
        file(READ ${file} text)
        string(APPEND texts "inline constexpr const char* ${name} = R\"text(${text})text\";\n")
    endforeach()
    file(CONFIGURE OUTPUT texts/${room}/${room}/texts.h @ONLY
         CONTENT "#pragma once\nnamespace mipwright::texts {\n@texts@}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    target_include_directories(${room} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/texts/${room})
endfunction()

embed_texts(sampling shaders)
embed_texts(atlas shaders)
embed_texts(render shaders)
embed_texts(analysis templates)
embed_texts(exporters templates)

add_executable(mipwright main.cpp)
target_link_libraries(mipwright PRIVATE cli window)
set_target_properties(mipwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
    add_subdirectory(${PROJECT_SOURCE_DIR}/packaging/windows-parts/program windows)
else()
    install(TARGETS mipwright)
    add_subdirectory(runtime)
endif()
