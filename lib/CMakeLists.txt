add_library(vbproc STATIC)
add_library(vbproc::vbproc ALIAS vbproc)
vbproc_target_sources(vbproc src)
target_include_directories(vbproc PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
target_link_libraries(vbproc PRIVATE
    Brotli::decoder FastFloat::fast_float fmt::fmt hwy::hwy nlohmann_json::nlohmann_json PNG::PNG Snappy::snappy TBB::tbb
    TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader utf8cpp ZLIB::ZLIB zstd::libzstd_shared)
target_compile_definitions(vbproc PRIVATE VBPROC_VERSION="${PROJECT_VERSION}")
