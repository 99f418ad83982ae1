# The mip core as a shared library of its own. The linker takes from the parts only what it calls.
include(CMakePackageConfigHelpers)

add_library(runtime SHARED runtime.cpp)
target_include_directories(runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(runtime PUBLIC cxx_std_17)
target_link_libraries(runtime PRIVATE mips)
target_link_options(runtime PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
# Options may gain fields, so programs are built again for each minor version.
set_target_properties(runtime PROPERTIES OUTPUT_NAME mipwright_mips EXPORT_NAME mips VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mipwright)
write_basic_package_version_file(mipwright-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS runtime EXPORT mipwright-config)
install(EXPORT mipwright-config NAMESPACE mipwright:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mipwright-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/example TYPE DOC)

# Built here as well, so that it is linted and cannot fall behind.
add_executable(example ${PROJECT_SOURCE_DIR}/docs/example/raw_mips.cpp)
target_link_libraries(example PRIVATE runtime)
