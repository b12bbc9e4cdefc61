find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)

# All that a game needs besides the runtime.
add_library(stateyard_load STATIC)
add_library(Stateyard::load ALIAS stateyard_load)
stateyard_sources(stateyard_load support model format language compile load)
stateyard_without_exceptions(stateyard_load)
target_link_libraries(stateyard_load PUBLIC stateyard_runtime PRIVATE nlohmann_json::nlohmann_json fmt::fmt)

if(NOT STATEYARD_TOOLS)
    return()
endif()

find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
add_library(stateyard_core STATIC)
stateyard_sources(stateyard_core assist edit layout route simulate stage)
target_link_libraries(stateyard_core PUBLIC stateyard_load PRIVATE Boost::headers)

add_library(stateyard_check STATIC)
stateyard_sources(stateyard_check check explore)
target_link_libraries(stateyard_check PUBLIC stateyard_core PRIVATE Boost::headers fmt::fmt Threads::Threads)

find_package(pugixml 1.11 REQUIRED)
add_library(stateyard_exchange STATIC)
stateyard_sources(stateyard_exchange exchange exchange/scxml exchange/xstate exchange/diagrams)
target_link_libraries(stateyard_exchange PUBLIC stateyard_core PRIVATE fmt::fmt pugixml::pugixml)
add_subdirectory(generate)
