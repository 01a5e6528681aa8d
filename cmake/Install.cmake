# What `cmake --install` and the packages hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(vbproc_data_dir "${CMAKE_INSTALL_DATADIR}/vbproc")
set(vbproc_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/vbproc")

# Installs what the program prints for the arguments that follow.
function(vbproc_install_output name destination)
    set(file "${PROJECT_BINARY_DIR}/generated/${name}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
    add_custom_command(OUTPUT "${file}" COMMAND vbproc_app ${ARGN} > "${file}" DEPENDS vbproc_app VERBATIM)
    add_custom_target(generate_${name} ALL DEPENDS "${file}")
    install(FILES "${file}" DESTINATION "${destination}")
endfunction()

install(TARGETS vbproc_app EXPORT program)
install(EXPORT program NAMESPACE vbproc:: DESTINATION "${vbproc_package_dir}")
install(DIRECTORY samples DESTINATION "${vbproc_data_dir}" USE_SOURCE_PERMISSIONS
        REGEX "/samples/(.*/)?(actual|build|__pycache__|make_[a-z]+\\.py)$" EXCLUDE)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# A program for another system cannot run here. It prints the same on request.
if(NOT CMAKE_CROSSCOMPILING)
    vbproc_install_output(vbproc.1 "${CMAKE_INSTALL_MANDIR}/man1" --generate man)
    vbproc_install_output(vbproc "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" --generate bash)
    vbproc_install_output(state.schema.json "${vbproc_data_dir}" state --schema)
endif()

# A library that was built against private copies of its dependencies is of no use without them.
if(NOT VBPROC_DEPENDENCY_SOURCES)
    install(TARGETS vbproc EXPORT library INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT library NAMESPACE vbproc:: DESTINATION "${vbproc_package_dir}")
    install(DIRECTORY lib/include/vbproc TYPE INCLUDE)

    # The packages that its users link to: each is named as its targets' namespace.
    get_target_property(vbproc_linked_packages vbproc LINK_LIBRARIES)
    list(FILTER vbproc_linked_packages EXCLUDE REGEX BUILD_INTERFACE)
    list(TRANSFORM vbproc_linked_packages REPLACE "::.*" "")
endif()

# Not beside the program, where find_package would take them for an installation if that folder is on the PATH.
configure_file(cmake/vbprocConfig.cmake.in generated/vbprocConfig.cmake @ONLY)
write_basic_package_version_file(generated/vbprocConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/generated/vbprocConfig.cmake"
              "${PROJECT_BINARY_DIR}/generated/vbprocConfigVersion.cmake"
              cmake/FindBrotli.cmake cmake/AddDumps.cmake
        DESTINATION "${vbproc_package_dir}")

# The licences of the code that is compiled in ask for their notices to go with it.
vbproc_dependency_rows(program vbproc_debian_packages vbproc_cmake_packages)
foreach(debian_package package IN ZIP_LISTS vbproc_debian_packages vbproc_cmake_packages)
    set(notice "/usr/share/doc/${debian_package}/copyright")
    if(VBPROC_DEPENDENCY_SOURCES)
        set(notice "${VBPROC_DEPENDENCY_SOURCES}/${package}/debian/copyright")
    endif()
    install(FILES "${notice}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME ${package}.txt OPTIONAL)
endforeach()
# Debian's notices only refer to this one.
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" OPTIONAL)
if(MINGW)
    install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences"
            RENAME MinGW-w64.txt OPTIONAL)
endif()
