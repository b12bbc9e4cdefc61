# A demanding game round a copy of samples/embed: its engine is a shared library, and it looks for what Stateyard leaks.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/npc)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)

# A cross compiler must not be shown /usr/include, so this game brings these libraries itself.
if(OWN_HEADERS)
    foreach(target IN ITEMS fmt::fmt-header-only nlohmann_json::nlohmann_json FastFloat::fast_float)
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE ${OWN_HEADERS})
        target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY)
    endforeach()
endif()

add_subdirectory(npc)

add_library(engine SHARED engine.cpp)
target_link_libraries(engine PRIVATE Stateyard::load)

add_executable(playthrough playthrough.cpp)
target_compile_features(playthrough PRIVATE cxx_std_20)
target_link_libraries(playthrough PRIVATE Stateyard::c)
# To link with -ffast-math would make the processor flush the smallest floats to zero.
target_link_options(playthrough PRIVATE -fno-fast-math)

if(TARGET Stateyard::cli)
    add_custom_target(scenarios COMMAND Stateyard::cli test ${PROJECT_SOURCE_DIR}/npc --min-coverage 100)
endif()
