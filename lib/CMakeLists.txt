add_library(vbproc STATIC)
add_library(vbproc::vbproc ALIAS vbproc)
vbproc_target_sources(vbproc src)
target_include_directories(vbproc PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
target_compile_definitions(vbproc PRIVATE VBPROC_VERSION="${PROJECT_VERSION}")

target_link_libraries(vbproc PRIVATE
    Brotli::decoder fmt::fmt hwy::hwy PNG::PNG Snappy::snappy TBB::tbb TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader
    ZLIB::ZLIB zstd::libzstd_shared
    # These are only headers, so users of the installed library need not have them.
    $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>)

# One platform file is compiled, and on its own: <windows.h> defines macros with everyday names.
set_source_files_properties(src/system/platform_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
    set_source_files_properties(src/system/platform_posix.cpp PROPERTIES HEADER_FILE_ONLY ON SKIP_UNITY_BUILD_INCLUSION ON)
else()
    set_source_files_properties(src/system/platform_windows.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
