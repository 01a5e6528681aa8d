# The same check as `compare`, but a build processes only the assets that have changed.
cmake_minimum_required(VERSION 4.4)
project(golden_dumps LANGUAGES NONE)

find_package(vbproc QUIET COMPONENTS program)
if(NOT vbproc_FOUND)
    include(../../cmake/AddDumps.cmake)  # It is not installed, and this is its source tree.
endif()
find_program(VBPROC_EXECUTABLE vbproc REQUIRED)

file(GLOB_RECURSE meshes CONFIGURE_DEPENDS assets/*.obj)
vbproc_add_dumps(dumps MESHES ${meshes} BASE_DIR assets STATES state.json FORMAT csv OUT_DIR actual OPTIONS --strict)

enable_testing()
add_test(NAME golden COMMAND "${VBPROC_EXECUTABLE}" diff "${PROJECT_SOURCE_DIR}/expected" actual)
