add_library(vbproc_fuzz_parsers STATIC)
vbproc_target_sources(vbproc_fuzz_parsers parsers)
target_include_directories(vbproc_fuzz_parsers PUBLIC .)
target_link_libraries(vbproc_fuzz_parsers PUBLIC vbproc_test_support PRIVATE Snappy::snappy)

# The quick form, which needs no special compiler.
add_executable(test_fuzz)
vbproc_target_sources(test_fuzz quick)
target_link_libraries(test_fuzz PRIVATE vbproc_fuzz_parsers)
add_test(NAME test_fuzz COMMAND test_fuzz WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
# Its many exceptions fill ASan's stand-in for the stack, and every later call then searches all of that.
set_tests_properties(test_fuzz PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=0)

# Every build compiles the entry point, so that it cannot rot. Only the fuzz preset has libFuzzer to link it with.
add_library(vbproc_fuzz_entry OBJECT)
vbproc_target_sources(vbproc_fuzz_entry libfuzzer)
target_link_libraries(vbproc_fuzz_entry PUBLIC vbproc_fuzz_parsers)
if(VBPROC_BUILD_FUZZER)
    add_executable(vbproc_fuzz)
    target_link_libraries(vbproc_fuzz PRIVATE vbproc_fuzz_entry)
    target_link_options(vbproc_fuzz PRIVATE -fsanitize=fuzzer)
endif()
