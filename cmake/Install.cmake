# What `cmake --install` gives: the package that find_package(Stateyard) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Stateyard)

install(DIRECTORY include/stateyard TYPE INCLUDE)
install(TARGETS stateyard_runtime stateyard_load stateyard_c EXPORT StateyardTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(STATEYARD_LINK)
    install(TARGETS stateyard_link stateyard_c_link EXPORT StateyardTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
if(TARGET stateyard)
    install(TARGETS stateyard EXPORT StateyardTargets)
endif()
install(EXPORT StateyardTargets NAMESPACE Stateyard:: DESTINATION ${package_folder})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/StateyardConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/StateyardConfig.cmake cmake/StateyardGenerate.cmake ${PROJECT_BINARY_DIR}/StateyardConfigVersion.cmake
        DESTINATION ${package_folder})

if(STATEYARD_EDITOR)
    install(TARGETS stateyard-editor tower-defense)
    set(data ${CMAKE_INSTALL_DATADIR})
    install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${data}/stateyard)
    install(DIRECTORY docs samples DESTINATION ${data}/stateyard PATTERN screenshots.sh EXCLUDE
            REGEX "tower-defense/(arena|play|study|world|CMakeLists.txt)$" EXCLUDE)
endif()
if(STATEYARD_EDITOR AND LINUX)
    install(FILES app/desktop/stateyard-editor.desktop DESTINATION ${data}/applications)
    install(FILES app/desktop/stateyard.xml DESTINATION ${data}/mime/packages)
    install(FILES app/desktop/stateyard.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    install(FILES LICENSE DESTINATION ${data}/doc/stateyard RENAME copyright)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/Package.cmake)
    endif()
endif()
