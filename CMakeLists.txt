cmake_minimum_required(VERSION 4.4)
project(vbproc VERSION 0.1.0 DESCRIPTION "Direct3D 9's ProcessVertices as a command-line tool and library" LANGUAGES CXX)

# conda-forge's cross compilers are a release behind its native one.
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
   AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
   AND NOT (CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15))
    message(FATAL_ERROR "vbproc needs GCC 16 or clang 22, and this is ${CMAKE_CXX_COMPILER_ID} "
                        "${CMAKE_CXX_COMPILER_VERSION}. docs/building.md says how to get one.")
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and the search would turn unity builds off.

option(VBPROC_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VBPROC_INSTALL "Add the install rules and the packages" ${PROJECT_IS_TOP_LEVEL})
option(VBPROC_BUILD_PEERS "Also build the programs that scripts/bench compares with" OFF)
option(VBPROC_BUILD_FUZZER "Also link the fuzz targets with libFuzzer; the fuzz preset has the flags" OFF)
set(VBPROC_DEPENDENCY_SOURCES "" CACHE PATH "Build the dependencies from the source trees in this folder, and link them in")

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()

# First, since a project that includes this one may have modules of the same names.
list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(AddDumps)
include(Dependencies)
include(Targets)

if(VBPROC_DEPENDENCY_SOURCES)
    include(DependenciesFromSource)
else()
    vbproc_find_dependencies(program)
endif()
add_subdirectory(lib)
add_subdirectory(app)

if(VBPROC_INSTALL)
    include(Install)
    include(Packages)
endif()

if(VBPROC_BUILD_TESTS)
    vbproc_find_dependencies(tests)
    enable_testing()
    add_subdirectory(tests)
endif()
