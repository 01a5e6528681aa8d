add_executable(vbproc_bench)
vbproc_target_sources(vbproc_bench kernel)
target_link_libraries(vbproc_bench PRIVATE vbproc::vbproc fmt::fmt)

add_executable(vbproc_library_bench)
vbproc_target_sources(vbproc_library_bench library)
target_link_libraries(vbproc_library_bench PRIVATE vbproc::vbproc fmt::fmt)

# Other people's libraries doing the same work. Only scripts/bench and scripts/lint ask for them.
if(VBPROC_BUILD_PEERS)
    vbproc_find_dependencies(peers)
    add_custom_target(benchmarks DEPENDS vbproc_app vbproc_bench vbproc_library_bench "${PROJECT_BINARY_DIR}/wine_peer.exe")
    function(add_peer name)
        add_executable(${name} peers/${name}.cpp)
        target_compile_features(${name} PRIVATE cxx_std_23)
        target_link_libraries(${name} PRIVATE ${ARGN})
        set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
        add_dependencies(benchmarks ${name})
    endfunction()
    add_peer(llvmpipe_peer nlohmann_json::nlohmann_json EGL OpenGL)
    add_peer(snappy_peer Snappy::snappy)
    add_peer(tinyobj_baseline tinyobjloader::tinyobjloader)
    add_peer(assimp_peer assimp::assimp)

    # The host's include folders come last, for the header-only nlohmann/json.
    add_custom_command(
        OUTPUT "${PROJECT_BINARY_DIR}/wine_peer.exe"
        COMMAND x86_64-w64-mingw32-g++-posix -std=c++23 -O2 -static -idirafter /usr/include
                "${CMAKE_CURRENT_SOURCE_DIR}/peers/wine_peer.cpp" -o "${PROJECT_BINARY_DIR}/wine_peer.exe" -ld3d9
        DEPENDS peers/wine_peer.cpp peers/peer.h)
endif()
