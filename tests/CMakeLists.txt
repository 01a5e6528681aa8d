add_library(vbproc_test_support STATIC)
vbproc_target_sources(vbproc_test_support support)
target_include_directories(vbproc_test_support PUBLIC . ../lib/src)
target_link_libraries(vbproc_test_support PUBLIC vbproc::vbproc Catch2::Catch2WithMain fmt::fmt)
# Catch2's macros use __COUNTER__.
target_compile_options(vbproc_test_support PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)

# The unit tests mirror lib/src, with one program for each folder: test_core, test_io_obj, ...
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*.cpp)
list(TRANSFORM unit_tests REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES unit_tests)
foreach(folder IN LISTS unit_tests)
    string(REGEX REPLACE "^unit" "test" name "${folder}")
    string(MAKE_C_IDENTIFIER "${name}" name)
    add_executable(${name})
    vbproc_target_sources(${name} ${folder})
    target_link_libraries(${name} PRIVATE vbproc_test_support)
    # Optimising Catch2's macros takes far longer than running them.
    target_compile_options(${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
target_link_libraries(test_io_obj PRIVATE tinyobjloader::tinyobjloader)

# These run the real program.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS cli_tests)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "cli_" test "${name}")
    add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/cli")
    set_tests_properties(${test} PROPERTIES ENVIRONMENT "VBPROC=$<TARGET_FILE:vbproc_app>")
endforeach()

add_test(NAME conformance COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/conformance/run" $<TARGET_FILE:vbproc_app>)
add_test(NAME traces COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/traces/run" $<TARGET_FILE:vbproc_app>)

add_subdirectory(bench)
add_subdirectory(fuzz)
