find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml 1.11 REQUIRED)

# Apart from main.cpp, so that tests can run the commands in-process.
add_library(stateyard_cli STATIC cli/command_line.cpp cli/export_command.cpp cli/json_output.cpp cli/open_machine.cpp
            cli/run_command.cpp cli/search_commands.cpp cli/odds_command.cpp cli/test_command.cpp cli/test_report.cpp
            cli/diff_command.cpp cli/merge_command.cpp cli/output_file.cpp)
stateyard_sources(stateyard_cli)
target_compile_definitions(stateyard_cli PRIVATE STATEYARD_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_link_libraries(stateyard_cli PRIVATE stateyard_check stateyard_exchange CLI11::CLI11 fmt::fmt pugixml::pugixml
                      nlohmann_json::nlohmann_json PUBLIC stateyard_runtime)

add_executable(stateyard cli/main.cpp console.cpp)
add_executable(Stateyard::cli ALIAS stateyard)
set_target_properties(stateyard PROPERTIES EXPORT_NAME cli)
stateyard_sources(stateyard)
stateyard_program(stateyard "Stateyard command line")
target_link_libraries(stateyard PRIVATE stateyard_cli)

if(TARGET towers_study)
    add_library(towers_cli STATIC towers/command_line.cpp)
    stateyard_sources(towers_cli)
    target_compile_definitions(towers_cli PRIVATE STATEYARD_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
    find_package(Boost 1.74 REQUIRED)
    target_link_libraries(towers_cli PRIVATE stateyard_core Boost::headers CLI11::CLI11 PUBLIC towers_study)

    add_executable(tower-defense towers/main.cpp console.cpp)
    stateyard_sources(tower-defense)
    stateyard_program(tower-defense "Stateyard tower-defense sample")
    target_link_libraries(tower-defense PRIVATE towers_cli)
endif()

if(STATEYARD_EDITOR)
    # Layout and pictures need the editor's fonts and painters.
    target_sources(stateyard_cli PRIVATE cli/headless_renderer.cpp)
    target_compile_definitions(stateyard_cli PRIVATE STATEYARD_WITH_QT)
    target_link_libraries(stateyard_cli PRIVATE stateyard_render)

    target_compile_definitions(towers_cli PRIVATE STATEYARD_WITH_QT)
    target_link_libraries(towers_cli PRIVATE towers_arena)

    add_executable(stateyard-editor WIN32)
    stateyard_sources(stateyard-editor gui)
    stateyard_program(stateyard-editor Stateyard)
    qt_add_resources(stateyard-editor icon BASE desktop PREFIX / FILES desktop/stateyard.svg)
    target_compile_definitions(stateyard-editor PRIVATE STATEYARD_VERSION="${PROJECT_VERSION}")
    target_link_libraries(stateyard-editor PRIVATE stateyard_editor towers_arena)
endif()

# The programs look for the manual and the samples in ../share/stateyard, here as when installed.
if(PROJECT_IS_TOP_LEVEL)
    set(shipped ${PROJECT_BINARY_DIR}/share/stateyard)
    file(MAKE_DIRECTORY ${shipped})
    foreach(name IN ITEMS README.md CHANGELOG.md LICENSE docs samples)
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${shipped}/${name} SYMBOLIC RESULT failure)
        # Windows allows links only in developer mode.
        if(failure)
            file(COPY ${PROJECT_SOURCE_DIR}/${name} DESTINATION ${shipped})
        endif()
    endforeach()
endif()
