# Generated code is compiled and run in each language, and held to the runtime.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
stateyard_tests(generated_tests .)
target_link_libraries(generated_tests PRIVATE stateyard_exchange stateyard_reference fmt::fmt nlohmann_json::nlohmann_json GTest::gtest_main)

add_test(NAME GeneratedCode.InACMakeProject COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_generate.py)
set_tests_properties(GeneratedCode.InACMakeProject PROPERTIES
                     ENVIRONMENT "STATEYARD_BUILD=${PROJECT_BINARY_DIR};CMAKE_COMMAND=${CMAKE_COMMAND}")
