cmake_minimum_required(VERSION 3.25)
project(mipwright VERSION 0.2.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
option(BUILD_TESTING "Build the tests" ON)

# The run-time library is made of the same objects as the program, and shows only its own interface.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# A fused multiply-add rounds differently, and outputs must not depend on the CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Without the checkout's place in its objects, the compiler cache serves every clone.
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)

if(WIN32)
    add_compile_definitions(SDL_MAIN_HANDLED ZIP_STATIC _USE_MATH_DEFINES)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/packaging/windows-parts/utf8_paths.h>")
    # A whole library has more sections than a plain object file can hold.
    add_compile_options(-Wa,-mbig-obj)
endif()

add_subdirectory(third_party)

# Each library is compiled and linted as one unit, which takes a third of the time.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each library as one unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    # Designated initialisers leave fields at their defaults on purpose.
    -Wno-missing-field-initializers)

add_subdirectory(src)
add_subdirectory(assets)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

install(FILES docs/LICENSE third_party/NOTICES.md TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_PACKAGE_CONTACT "The mipwright project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "mip chains, moire and block atlases for game artists")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL loads these as it runs, so nothing links to them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, fonts-inter, fonts-noto-core, fonts-noto-cjk | fonts-wqy-microhei")
set(CPACK_STRIP_FILES ON)
include(CPack)
