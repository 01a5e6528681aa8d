# Gives `target` the project's compiler options and every .cpp file under the folders that follow.
function(vbproc_target_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
        target_sources(${target} PRIVATE ${sources})
        # A unity build compiles each folder as one unit, which is what keeps clang-tidy and fresh builds short.
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH parent)
            cmake_path(RELATIVE_PATH parent BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
            string(MAKE_C_IDENTIFIER "${parent}" group)
            # clang's analyzer follows included .cpp files only from a unit with this word in its name.
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${group}")
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
    target_compile_features(${target} PUBLIC cxx_std_23)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wno-missing-field-initializers
        # A fused multiply-add rounds differently, and dumps must be the same bytes on every CPU.
        -ffp-contract=off)
endfunction()
