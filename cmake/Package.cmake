# The Debian package that `./dev package` builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME stateyard)
set(CPACK_PACKAGE_CONTACT "The Stateyard maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and runtime for hierarchical state machines in games")
set(CPACK_PACKAGE_DESCRIPTION "Draw a state machine, play it, check it for soft-locks, and run the same file
in a game. Holds the editor, the command line, the C and C++ libraries, the
samples and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No linker knows of these: Qt's platforms, and the fonts that layout is measured in.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, fonts-dejavu-core")
# The notices of the libraries that are compiled in. Only Debian has them there.
foreach(library IN ITEMS nlohmann-json3-dev libfmt-dev libfast-float-dev libcli11-dev libasio-dev)
    install(FILES /usr/share/doc/${library}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stateyard
            RENAME copyright.${library} OPTIONAL)
endforeach()
include(CPack)
