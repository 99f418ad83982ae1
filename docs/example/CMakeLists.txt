cmake_minimum_required(VERSION 3.16)
project(raw_mips LANGUAGES CXX)

find_package(mipwright REQUIRED)

add_executable(raw_mips raw_mips.cpp)
target_link_libraries(raw_mips PRIVATE mipwright::mips)
