# vbproc_add_dumps(<target> MESHES <file>... [STATES <file>...] [DEST_FVF <fvf>] [FORMAT vbd|raw|json|csv|text]
#                  [BASE_DIR <folder>] [OUT_DIR <folder>] [OPTIONS <argument>...] [OUTPUTS <variable>]
#                  [EXCLUDE_FROM_ALL])
#
# Adds a target that runs `vbproc process` once for each mesh, and again only when that mesh, a file that it names, a
# state or the program has changed. The tree below BASE_DIR (default: the current source folder) is mirrored in
# OUT_DIR (default: <target>.dumps in the current build folder). <variable> gets the paths of the dumps.
#
# The program is VBPROC_EXECUTABLE if that is set, else the target vbproc::program, else `vbproc` on the PATH.
include_guard(GLOBAL)
cmake_policy(VERSION 4.4)

function(vbproc_add_dumps target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "DEST_FVF;FORMAT;BASE_DIR;OUT_DIR;OUTPUTS"
                          "MESHES;STATES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_MESHES)
        message(FATAL_ERROR "vbproc_add_dumps(${target} ${arg_UNPARSED_ARGUMENTS}): MESHES and a file must follow")
    endif()
    if(NOT arg_FORMAT)
        set(arg_FORMAT vbd)
    endif()
    if(NOT arg_OUT_DIR)
        set(arg_OUT_DIR "${target}.dumps")
    endif()
    string(REPLACE text txt extension "${arg_FORMAT}")
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${arg_BASE_DIR}" OUTPUT_VARIABLE base_dir)
    cmake_path(NORMAL_PATH base_dir)
    cmake_path(ABSOLUTE_PATH arg_OUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

    if(TARGET vbproc::program AND NOT VBPROC_EXECUTABLE)
        set(program vbproc::program)
    else()
        find_program(VBPROC_EXECUTABLE vbproc REQUIRED)
        set(program "${VBPROC_EXECUTABLE}")
    endif()

    set(options --quiet --format ${arg_FORMAT} ${arg_OPTIONS})
    if(DEFINED arg_DEST_FVF)
        # CMake would hand a | to the shell.
        string(REPLACE "|" "+" fvf "${arg_DEST_FVF}")
        list(APPEND options --dest-fvf "${fvf}")
    endif()
    set(states "")
    foreach(state IN LISTS arg_STATES)
        cmake_path(ABSOLUTE_PATH state NORMALIZE)
        list(APPEND states "${state}")
        list(APPEND options --state "${state}")
    endforeach()

    set(stamp_dir "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.stamps")
    file(MAKE_DIRECTORY "${stamp_dir}")
    set(dumps "")
    set(stamps "")
    foreach(mesh IN LISTS arg_MESHES)
        cmake_path(ABSOLUTE_PATH mesh NORMALIZE)
        cmake_path(RELATIVE_PATH mesh BASE_DIRECTORY "${base_dir}" OUTPUT_VARIABLE name)
        if(name MATCHES "^\\.\\./" OR name STREQUAL "")
            cmake_path(GET mesh FILENAME name)
        endif()
        cmake_path(REPLACE_EXTENSION name LAST_ONLY "${extension}")
        string(TOLOWER "${name}" key)
        string(MD5 key "${key}")
        if(DEFINED mesh_of_${key})
            message(FATAL_ERROR "vbproc_add_dumps(${target}): ${mesh_of_${key}} and ${mesh} would share the dump ${name}")
        endif()
        set(mesh_of_${key} "${mesh}")

        cmake_path(APPEND arg_OUT_DIR "${name}" OUTPUT_VARIABLE dump)
        _vbproc_add_dump_rule("${mesh}" "${dump}" "${stamp_dir}/${key}")
        list(APPEND dumps "${dump}")
        list(APPEND stamps "${stamp_dir}/${key}")
    endforeach()

    add_custom_target(${target} ALL DEPENDS ${stamps})
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
    if(arg_OUTPUTS)
        set(${arg_OUTPUTS} "${dumps}" PARENT_SCOPE)
    endif()
endfunction()

# A dump that would not change keeps its time stamp, so it cannot tell the build that it is up to date; `stamp` does.
# Uses the caller's `program`, `states` and `options`.
function(_vbproc_add_dump_rule mesh dump stamp)
    if(CMAKE_GENERATOR MATCHES "Makefiles")
        # Make does not miss a by-product, but it does run a rule again whose prerequisite is gone.
        add_custom_command(OUTPUT "${dump}" COMMAND "" COMMENT "")
        set(tracking DEPENDS "${dump}")
    else()
        set(tracking BYPRODUCTS "${dump}")
    endif()
    cmake_path(GET dump PARENT_PATH folder)
    cmake_path(RELATIVE_PATH dump BASE_DIRECTORY "${CMAKE_BINARY_DIR}" OUTPUT_VARIABLE shown)
    add_custom_command(
        OUTPUT "${stamp}"
        COMMAND "${program}" process "${mesh}" ${options} --out-dir "${folder}"
                --depfile "${stamp}.d" --depfile-target "${stamp}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS "${mesh}" ${states} "${program}"
        ${tracking}
        DEPFILE "${stamp}.d"
        COMMENT "Processing ${shown}"
        VERBATIM)
endfunction()
