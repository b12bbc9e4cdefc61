find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
include(GoogleTest)
enable_language(C)

set(test_programs ${PROJECT_BINARY_DIR}/tests)
if(WIN32)
    # Beside the DLLs, since Windows has no other way to tell a program where they are.
    set(test_programs ${PROJECT_BINARY_DIR}/bin)
endif()

# A test program made of the given folders. Its tests find the repository through STATEYARD_SOURCE_DIR.
function(stateyard_tests target)
    add_executable(${target})
    stateyard_sources(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${test_programs})
    stateyard_program(${target} "Stateyard tests")
    target_link_libraries(${target} PRIVATE stateyard_test_support GTest::gmock)
    target_precompile_headers(${target} PRIVATE <gmock/gmock.h> <algorithm> <filesystem> <variant>)
    if(NOT MSVC)
        # GoogleTest's macros take twice as long to compile when optimised. The code under test still is.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER -Live*)
endfunction()

# Apart from the tests, so that it is optimised: it runs thousands of machines.
add_library(stateyard_reference STATIC)
stateyard_sources(stateyard_reference runtime/reference core/check/reference)
target_link_libraries(stateyard_reference PUBLIC stateyard_test_support PRIVATE fmt::fmt)

add_library(stateyard_test_support STATIC)
stateyard_sources(stateyard_test_support support)
target_compile_definitions(stateyard_test_support PUBLIC STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(stateyard_test_support SYSTEM PRIVATE ${STATEYARD_GIT_HEADERS})
target_link_libraries(stateyard_test_support PUBLIC stateyard_check PRIVATE ${STATEYARD_GIT})

stateyard_tests(engine_tests runtime core/model core/format core/language core/compile core/simulate core/assist core/check
                core/compare core/edit core/stage core/layout core/route app samples samples/tower_defense stored)
target_link_libraries(engine_tests PRIVATE stateyard_cli stateyard_exchange towers_cli stateyard_reference pugixml::pugixml GTest::gtest_main)
# Git runs the real program.
target_compile_definitions(engine_tests PRIVATE STATEYARD_PROGRAM="$<TARGET_FILE:stateyard>")
add_dependencies(engine_tests stateyard)

add_library(stateyard_scxml_support STATIC)
stateyard_sources(stateyard_scxml_support core/exchange/scxml_support)
target_link_libraries(stateyard_scxml_support PUBLIC stateyard_exchange stateyard_reference stateyard_test_support
                                                     pugixml::pugixml)

stateyard_tests(exchange_tests core/exchange)
target_link_libraries(exchange_tests PRIVATE stateyard_scxml_support GTest::gtest_main)

# Debian's python3-jsonschema belongs to the system's Python, which need not be the first on the PATH.
find_program(STATEYARD_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED)

# A target of their own, so that `./dev lint` can make them and nothing else.
add_library(generated_headers INTERFACE)
stateyard_generate(generated_headers workloads/flat.machine.json workloads/nested.machine.json workloads/busy.machine.json
                   workloads/guard.machine.json workloads/player.machine.json ../samples/embed/npc.machine.json)

add_subdirectory(embed)
add_subdirectory(fuzz)

if(STATEYARD_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    # `./dev test` installs it; the editor builds without.
    find_package(Qt6Scxml ${Qt6_VERSION} EXACT QUIET)
    if(Qt6Scxml_FOUND)
        stateyard_tests(qt_scxml_tests qt_scxml)
        target_link_libraries(qt_scxml_tests PRIVATE stateyard_scxml_support fmt::fmt Qt6::Scxml)
    else()
        message(STATUS "Qt SCXML is missing, so the tests that run exports on it are left out")
    endif()

    stateyard_tests(editor_tests editor editor/support)
    target_link_libraries(editor_tests PRIVATE stateyard_editor stateyard_cli towers_arena stateyard_reference Qt6::Test)
    target_precompile_headers(editor_tests PRIVATE <QGraphicsView> <QMainWindow> <QMessageBox> <QTimer> <QUndoStack>)
    if(STATEYARD_LINK)
        add_subdirectory(live)
        gtest_discover_tests(editor_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER Live* PROPERTIES LABELS live)
    endif()
endif()

if(LINUX)
    include(with_other_tools.cmake)
    include(bench/benchmarks.cmake)
elseif(WIN32 AND CMAKE_CROSSCOMPILING)
    add_test(NAME WindowsPackage COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/package/test_windows.py)
    set_tests_properties(WindowsPackage PROPERTIES TIMEOUT 900
                         ENVIRONMENT "STATEYARD_CLI=${STATEYARD_CLI};STATEYARD_VERSION=${PROJECT_VERSION}")
endif()
