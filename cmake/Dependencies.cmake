# Finds each CMake package that dependencies.txt lists under `group`.
macro(vbproc_find_dependencies group)
    file(STRINGS "${PROJECT_SOURCE_DIR}/cmake/dependencies.txt" vbproc_rows REGEX "^${group} +[^ ]+ +[^ ]+")
    foreach(vbproc_row IN LISTS vbproc_rows)
        separate_arguments(vbproc_row UNIX_COMMAND "${vbproc_row}")
        list(GET vbproc_row 1 vbproc_debian_package)
        list(GET vbproc_row 2 vbproc_cmake_package)
        find_package(${vbproc_cmake_package} QUIET)
        if(NOT ${vbproc_cmake_package}_FOUND)
            message(FATAL_ERROR "${vbproc_cmake_package} was not found. On Debian it is in ${vbproc_debian_package}; "
                                "`scripts/install-packages ${group}` installs all that is missing.")
        endif()
    endforeach()
endmacro()
