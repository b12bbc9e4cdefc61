find_package(GTest REQUIRED)
find_package(pugixml REQUIRED)
include(GoogleTest)
enable_language(C)

# A test program made of the given folders. Its tests find the repository through STATEYARD_SOURCE_DIR.
function(stateyard_tests target)
    add_executable(${target})
    stateyard_sources(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE stateyard_test_support GTest::gmock)
    target_precompile_headers(${target} PRIVATE <gmock/gmock.h> <algorithm> <filesystem> <variant>)
    if(NOT MSVC)
        # GoogleTest's macros take twice as long to compile when optimised. The code under test still is.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST TEST_FILTER -Live*)
endfunction()

# Apart from the tests, so that it is optimised: it runs thousands of machines.
add_library(stateyard_reference STATIC)
stateyard_sources(stateyard_reference runtime/reference core/check/reference)
target_link_libraries(stateyard_reference PUBLIC stateyard_load)

add_library(stateyard_test_support STATIC)
stateyard_sources(stateyard_test_support support)
target_compile_definitions(stateyard_test_support PUBLIC STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(stateyard_test_support PUBLIC stateyard_check)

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
add_test(NAME schema COMMAND ${STATEYARD_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema/test_schema.py)
add_test(NAME FolderOrder COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/architecture/test_folders.py)

# A target of their own, so that `./dev lint` can make them and nothing else.
add_library(generated_headers INTERFACE)
stateyard_generate(generated_headers workloads/flat.machine.json workloads/nested.machine.json workloads/busy.machine.json
                   workloads/guard.machine.json workloads/player.machine.json ../samples/embed/npc.machine.json)

# Each installs its package in a new project, and uses it as its guide says.
add_test(NAME GodotAddOn COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/godot/test_add_on.py)
add_test(NAME UnityPackage COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/unity/test_package.py)
add_test(NAME VitePlugIn COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/vite_test.mjs)
set_tests_properties(GodotAddOn UnityPackage VitePlugIn PROPERTIES
                     ENVIRONMENT "STATEYARD_CLI=$<TARGET_FILE:stateyard>;STATEYARD_VERSION=${PROJECT_VERSION}")

add_subdirectory(embed)
add_subdirectory(fuzz)
add_subdirectory(generated)
add_subdirectory(threads)

find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED)
add_library(stateyard_msm OBJECT bench/events/msm/msm.cpp bench/frames/boost/npc_msm.cpp bench/frames/boost/npc_statechart.cpp)
set_target_properties(stateyard_msm PROPERTIES CXX_STANDARD 17)
target_include_directories(stateyard_msm PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(stateyard_msm PRIVATE NDEBUG STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(stateyard_msm PRIVATE $<TARGET_PROPERTY:stateyard-bench,COMPILE_OPTIONS>)
target_link_libraries(stateyard_msm PRIVATE Boost::headers)

add_executable(stateyard-bench)
stateyard_sources(stateyard-bench bench bench/events bench/frames)
target_sources(stateyard-bench PRIVATE runtime/allocations.cpp)
# g++ finds fault with operator delete wherever it can put this one in line.
set_source_files_properties(runtime/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(stateyard-bench PRIVATE generated_headers stateyard_msm stateyard_test_support
                      benchmark::benchmark benchmark::benchmark_main)

if(STATEYARD_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    # `./dev test` installs it; the editor builds without.
    find_package(Qt6Scxml QUIET)
    if(Qt6Scxml_FOUND)
        find_package(fmt REQUIRED)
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
        gtest_discover_tests(editor_tests DISCOVERY_MODE PRE_TEST TEST_FILTER Live* PROPERTIES LABELS live)
    endif()

    add_test(NAME WebPage COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/page_test.mjs)
    set_tests_properties(WebPage PROPERTIES ENVIRONMENT "STATEYARD_CLI=$<TARGET_FILE:stateyard>")

    if(STATEYARD_INSTALL)
        add_test(NAME Package COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/package/test_package.py)
        set_tests_properties(Package PROPERTIES
                             ENVIRONMENT "STATEYARD_BUILD=${PROJECT_BINARY_DIR};STATEYARD_VERSION=${PROJECT_VERSION}")
    endif()

    stateyard_sources(stateyard-bench bench/editor)
    target_link_libraries(stateyard-bench PRIVATE stateyard_editor Qt6::Test)
    if(Qt6Scxml_FOUND)
        stateyard_sources(stateyard-bench bench/events/qt_scxml)
        target_link_libraries(stateyard-bench PRIVATE stateyard_scxml_support Qt6::Scxml)
    endif()
endif()
