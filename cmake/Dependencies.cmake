# Sets two lists of equal length, from the rows of dependencies.txt under `group` that name a CMake package.
function(vbproc_dependency_rows group debian_packages cmake_packages)
    set(pattern "^${group} +([^ ]+) +([^ ]+)$")
    file(STRINGS "${PROJECT_SOURCE_DIR}/cmake/dependencies.txt" rows REGEX "${pattern}")
    list(TRANSFORM rows REPLACE "${pattern}" "\\1" OUTPUT_VARIABLE ${debian_packages})
    list(TRANSFORM rows REPLACE "${pattern}" "\\2" OUTPUT_VARIABLE ${cmake_packages})
    return(PROPAGATE ${debian_packages} ${cmake_packages})
endfunction()

# Finds each of those CMake packages.
macro(vbproc_find_dependencies group)
    vbproc_dependency_rows(${group} vbproc_debian_packages vbproc_cmake_packages)
    foreach(vbproc_debian_package vbproc_cmake_package IN ZIP_LISTS vbproc_debian_packages vbproc_cmake_packages)
        find_package(${vbproc_cmake_package} QUIET)
        if(NOT ${vbproc_cmake_package}_FOUND)
            message(FATAL_ERROR "${vbproc_cmake_package} was not found. On Debian it is in ${vbproc_debian_package}; "
                                "`scripts/install-packages ${group}` installs all that is missing.")
        endif()
    endforeach()
endmacro()
