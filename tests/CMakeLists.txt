find_package(GTest REQUIRED)
include(GoogleTest)

# A test program made of the given folders. Its tests find the repository through STATEYARD_SOURCE_DIR.
function(stateyard_tests target)
    add_executable(${target})
    stateyard_sources(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_compile_definitions(${target} PRIVATE STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE GTest::gmock)
    target_precompile_headers(${target} PRIVATE <gmock/gmock.h> <algorithm> <filesystem> <variant>)
    if(NOT MSVC)
        # GoogleTest's macros take twice as long to compile when optimised. The code under test still is.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()

stateyard_tests(engine_tests support runtime runtime/reference core/model core/format core/language core/compile
                core/simulate app)
target_link_libraries(engine_tests PRIVATE stateyard_core stateyard_cli GTest::gtest_main)
