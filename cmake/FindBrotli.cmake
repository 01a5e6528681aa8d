# Brotli installs no CMake package of its own.
find_path(Brotli_INCLUDE_DIR brotli/decode.h)
find_library(Brotli_DECODER brotlidec)
find_library(Brotli_COMMON brotlicommon)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Brotli REQUIRED_VARS Brotli_DECODER Brotli_COMMON Brotli_INCLUDE_DIR)

if(Brotli_FOUND AND NOT TARGET Brotli::decoder)
    add_library(Brotli::decoder INTERFACE IMPORTED)
    target_include_directories(Brotli::decoder INTERFACE "${Brotli_INCLUDE_DIR}")
    target_link_libraries(Brotli::decoder INTERFACE "${Brotli_DECODER}" "${Brotli_COMMON}")
endif()
