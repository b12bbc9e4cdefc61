# What libFuzzer calls. Every build compiles it, and plays the seeds as a test.
add_library(stateyard_fuzzing STATIC)
stateyard_sources(stateyard_fuzzing targets)
target_link_libraries(stateyard_fuzzing PUBLIC stateyard_exchange stateyard_test_support)

stateyard_sources(exchange_tests .)
target_link_libraries(exchange_tests PRIVATE stateyard_fuzzing)

option(STATEYARD_LIBFUZZER "Link the fuzzer, which needs clang" OFF)
if(STATEYARD_LIBFUZZER)
    add_executable(stateyard-fuzz)
    target_link_options(stateyard-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(stateyard-fuzz OBJECT)
endif()
stateyard_sources(stateyard-fuzz driver)
target_link_libraries(stateyard-fuzz PRIVATE stateyard_fuzzing)
