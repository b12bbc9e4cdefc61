# The runtime once more, under ThreadSanitizer. That cannot go together with another sanitizer.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    return()
endif()

set(runtime ${PROJECT_SOURCE_DIR}/runtime)
add_executable(crowd_threads)
stateyard_sources(crowd_threads . ${runtime} ${runtime}/save ${runtime}/vm)
set_target_properties(crowd_threads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(crowd_threads PRIVATE STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The sanitizer does not see a memcpy that the compiler has put in line.
target_compile_options(crowd_threads PRIVATE -fsanitize=thread -O1 -fno-builtin -fno-rtti)
target_link_options(crowd_threads PRIVATE -fsanitize=thread)
target_link_libraries(crowd_threads PRIVATE stateyard_load)

# Before g++ 14, ThreadSanitizer can fail to start where addresses are random.
add_test(NAME CrowdThreads.GiveTheSameResultsWithoutARace COMMAND setarch --addr-no-randomize $<TARGET_FILE:crowd_threads>)
add_test(NAME CrowdThreads.ARaceWouldBeFound COMMAND setarch --addr-no-randomize $<TARGET_FILE:crowd_threads> --race)
set_tests_properties(CrowdThreads.ARaceWouldBeFound PROPERTIES
                     PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race" ENVIRONMENT TSAN_OPTIONS=halt_on_error=1)
