# Builds the dependencies as static libraries under the target names that their packages would give. This serves the
# systems that have no packages of them. Each source tree is VBPROC_DEPENDENCY_SOURCES/<CMake package>, and only the
# parts that vbproc calls are compiled.
enable_language(C)

# vbproc_dependency(package target INCLUDE folder... [SOURCES pattern...] [DEFINE macro...] [LINK target...])
function(vbproc_dependency package target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "INCLUDE;SOURCES;DEFINE;LINK")
    list(TRANSFORM arg_INCLUDE PREPEND "${VBPROC_DEPENDENCY_SOURCES}/${package}/")
    list(TRANSFORM arg_SOURCES PREPEND "${VBPROC_DEPENDENCY_SOURCES}/${package}/")
    if(arg_SOURCES)
        file(GLOB sources ${arg_SOURCES})
        add_library(${package}_static STATIC ${sources})
        set(scope PUBLIC)
    else()
        add_library(${package}_static INTERFACE)
        set(scope INTERFACE)
    endif()
    target_include_directories(${package}_static SYSTEM ${scope} ${arg_INCLUDE} "${PROJECT_BINARY_DIR}/${package}")
    target_compile_definitions(${package}_static ${scope} ${arg_DEFINE})
    target_link_libraries(${package}_static ${scope} ${arg_LINK})
    add_library(${target} ALIAS ${package}_static)
endfunction()

block()
    # Their warnings are not ours to mend, and their files do not expect to be joined.
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    set(CMAKE_UNITY_BUILD OFF)
    set(CMAKE_C_STANDARD 17)  # zlib 1.2 defines functions in a form that C23 has dropped.

    vbproc_dependency(Brotli Brotli::decoder INCLUDE c/include SOURCES c/common/*.c c/dec/*.c)
    vbproc_dependency(CLI11 CLI11::CLI11 INCLUDE include)
    vbproc_dependency(FastFloat FastFloat::fast_float INCLUDE include)
    vbproc_dependency(fmt fmt::fmt INCLUDE include SOURCES src/format.cc)
    vbproc_dependency(hwy hwy::hwy INCLUDE . SOURCES hwy/per_target.cc hwy/targets.cc DEFINE HWY_STATIC_DEFINE)
    vbproc_dependency(nlohmann_json nlohmann_json::nlohmann_json INCLUDE include)
    vbproc_dependency(spdlog spdlog::spdlog INCLUDE include DEFINE SPDLOG_FMT_EXTERNAL LINK fmt::fmt)
    vbproc_dependency(TinyGLTF TinyGLTF::TinyGLTF INCLUDE . SOURCES tiny_gltf.cpp
                      DEFINE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE LINK nlohmann_json::nlohmann_json)
    vbproc_dependency(tinyobjloader tinyobjloader::tinyobjloader INCLUDE . SOURCES tiny_obj_loader.cc)
    vbproc_dependency(utf8cpp utf8::cpp INCLUDE source)
    vbproc_dependency(ZLIB ZLIB::ZLIB INCLUDE . SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
    vbproc_dependency(zstd zstd::libzstd_shared INCLUDE lib SOURCES lib/common/*.c lib/decompress/*.c
                      DEFINE ZSTD_DISABLE_ASM)

    configure_file("${VBPROC_DEPENDENCY_SOURCES}/PNG/scripts/pnglibconf.h.prebuilt" PNG/pnglibconf.h COPYONLY)
    vbproc_dependency(PNG PNG::PNG INCLUDE . SOURCES png.c png[egmrsw]*.c pngtrans.c
                      DEFINE PNG_ARM_NEON_OPT=0 LINK ZLIB::ZLIB)

    set(HAVE_SYS_UIO_H_01 0)
    configure_file("${VBPROC_DEPENDENCY_SOURCES}/Snappy/snappy-stubs-public.h.in" Snappy/snappy-stubs-public.h)
    vbproc_dependency(Snappy Snappy::snappy INCLUDE . SOURCES snappy.cc snappy-sinksource.cc snappy-stubs-internal.cc
                      DEFINE HAVE_BUILTIN_CTZ HAVE_BUILTIN_EXPECT)

    # oneTBB needs flags that depend on the processor, so its own CMake files build it.
    set(CMAKE_POLICY_VERSION_MINIMUM 3.13)  # It asks for a CMake that 4 no longer imitates; at 3.13, variables set options.
    foreach(option BUILD_SHARED_LIBS TBB_STRICT TBB_TEST TBBMALLOC_BUILD)
        set(${option} OFF)
    endforeach()
    set(TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH ON)
    add_subdirectory("${VBPROC_DEPENDENCY_SOURCES}/TBB" TBB EXCLUDE_FROM_ALL SYSTEM)
    target_compile_options(tbb PRIVATE -w)
endblock()
