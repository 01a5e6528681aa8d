# Builds vbproc as a part of this project. Configure with -DVBPROC_URL=<a git URL or the path of a clone>.
cmake_minimum_required(VERSION 4.4)
project(own_buffers LANGUAGES CXX)

set(VBPROC_URL "" CACHE STRING "Where to clone vbproc from")
set(VBPROC_TAG main CACHE STRING "The commit to build; pin one in a real project")

include(FetchContent)
FetchContent_Declare(vbproc GIT_REPOSITORY "${VBPROC_URL}" GIT_TAG "${VBPROC_TAG}")
FetchContent_MakeAvailable(vbproc)

add_executable(own_buffers ../own_buffers.cpp)
target_link_libraries(own_buffers PRIVATE vbproc::vbproc)
