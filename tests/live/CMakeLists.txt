# The other ends of the live link. The tests themselves are part of editor_tests, whose window they need.
add_executable(live-game programs/game.c)
stateyard_sources(live-game)
target_link_libraries(live-game PRIVATE Stateyard::c_link)

add_executable(live-pauser programs/pauser.cpp)
stateyard_sources(live-pauser)
target_link_libraries(live-pauser PRIVATE stateyard_link)
set_target_properties(live-game live-pauser PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${test_programs})

add_library(live_header INTERFACE)
stateyard_generate(live_header ADAPTER games/guard.machine.json)
foreach(game IN ITEMS live-generated live-released)
    add_executable(${game} games/game.cpp)
    stateyard_sources(${game})
    target_link_libraries(${game} PRIVATE live_header)
    set_target_properties(${game} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${test_programs})
endforeach()
target_link_libraries(live-generated PRIVATE stateyard_link)
target_compile_options(live-generated PRIVATE -UNDEBUG)
# It needs no library.
target_include_directories(live-released PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(live-released PRIVATE NDEBUG)

stateyard_sources(editor_tests .)
add_dependencies(editor_tests live-game live-pauser live-generated live-released stateyard)
target_compile_definitions(editor_tests PRIVATE LIVE_GAME="$<TARGET_FILE:live-game>" LIVE_PAUSER="$<TARGET_FILE:live-pauser>"
                           LIVE_GENERATED="$<TARGET_FILE:live-generated>" LIVE_RELEASED="$<TARGET_FILE:live-released>"
                           STATEYARD_CLI="$<TARGET_FILE:stateyard>")

# This library has all of the C API in it, so it cannot share a program with the plain one.
add_executable(c_link_tests)
stateyard_sources(c_link_tests c_api)
stateyard_program(c_link_tests "Stateyard tests")
set_target_properties(c_link_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${test_programs})
target_link_libraries(c_link_tests PRIVATE Stateyard::c_link stateyard_test_support GTest::gmock GTest::gtest_main)
target_compile_options(c_link_tests PRIVATE -O0)
gtest_discover_tests(c_link_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
