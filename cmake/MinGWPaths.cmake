# vbproc holds paths as UTF-8 strings. On Windows, the std::filesystem::path of GCC before 12.3 gives UTF-8 but takes
# the C locale's code page (GCC bug 95048). This puts a copy of its header, with that one conversion mended, before it.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    block()
        find_file(header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CACHE REQUIRED)
        file(READ "${header}" text)
        string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
                       text "${text}")
        file(CONFIGURE OUTPUT mended/bits/fs_path.h CONTENT "@text@" @ONLY)
        target_include_directories(vbproc SYSTEM PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/mended>")
    endblock()
endif()
