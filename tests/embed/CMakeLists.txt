find_package(Threads REQUIRED)
stateyard_tests(embed_tests .)
target_link_libraries(embed_tests PRIVATE Stateyard::c Threads::Threads GTest::gtest_main)

# The samples under the project's warnings and static checks. The tests below build them as a user would.
add_library(embed_samples OBJECT ${PROJECT_SOURCE_DIR}/samples/embed/npc.c ${PROJECT_SOURCE_DIR}/samples/embed/npc.cpp)
stateyard_sources(embed_samples)
target_link_libraries(embed_samples PRIVATE Stateyard::load)
add_library(live_sample OBJECT ${PROJECT_SOURCE_DIR}/samples/embed/npc_live.cpp)
stateyard_sources(live_sample)
target_link_libraries(live_sample PRIVATE Stateyard::load)
add_executable(crowd_sample ${PROJECT_SOURCE_DIR}/samples/embed/npc_crowd.cpp)
stateyard_sources(crowd_sample)
set_target_properties(crowd_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(crowd_sample PRIVATE Stateyard::load Threads::Threads)
add_test(NAME Embedding.CrowdSample COMMAND crowd_sample WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/samples/embed)
set_tests_properties(Embedding.CrowdSample PROPERTIES PASS_REGULAR_EXPRESSION "^Awake: 0\nFallen: 1\nAwake: 0\n$")
add_library(generated_sample OBJECT)
stateyard_sources(generated_sample ${PROJECT_SOURCE_DIR}/samples/embed/generated)
target_link_libraries(generated_sample PRIVATE generated_headers)

# Games that embed Stateyard are built and run outside the checkout.
foreach(case IN ITEMS InstalledPackage FetchedWithClang FetchedForWindows FetchOptions)
    add_test(NAME Embedding.${case} COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_games.py ${case})
    set_tests_properties(Embedding.${case} PROPERTIES
                         ENVIRONMENT "STATEYARD_BUILD=${PROJECT_BINARY_DIR};CMAKE_COMMAND=${CMAKE_COMMAND}")
endforeach()
