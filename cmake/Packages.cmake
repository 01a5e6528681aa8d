# What `cpack` makes of the install rules.
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The vbproc maintainers" CACHE STRING "The packages' Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "Transforms and lights meshes as the fixed-function pipeline does, derives the destination
FVF, and says why a destination is refused or a result looks wrong.")
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)

if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()

if(VBPROC_DEPENDENCY_SOURCES)
    string(APPEND CPACK_SYSTEM_NAME -standalone)
else()
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # The program runs without these, but linking to the library needs them.
    foreach(debian_package package IN ZIP_LISTS vbproc_debian_packages vbproc_cmake_packages)
        if(package IN_LIST vbproc_linked_packages)
            list(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ${debian_package})
        endif()
    endforeach()
    list(JOIN CPACK_DEBIAN_PACKAGE_RECOMMENDS ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()

include(CPack)
