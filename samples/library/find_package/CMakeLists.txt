# Uses an installed vbproc. If it is in no standard place, configure with -DCMAKE_PREFIX_PATH=<its prefix>.
cmake_minimum_required(VERSION 4.4)
project(own_buffers LANGUAGES CXX)

find_package(vbproc 0.1 REQUIRED)

add_executable(own_buffers ../own_buffers.cpp)
target_link_libraries(own_buffers PRIVATE vbproc::vbproc)
