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

write_basic_package_version_file(${PROJECT_BINARY_DIR}/StateyardConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/StateyardConfig.cmake cmake/StateyardGenerate.cmake ${PROJECT_BINARY_DIR}/StateyardConfigVersion.cmake
        DESTINATION ${package_folder})
