set(missing_headers "")
stateyard_find_headers(nlohmann_json 3.11 nlohmann_json::nlohmann_json nlohmann-json3-dev nlohmann-json)
stateyard_find_headers(fmt 9 fmt::fmt-header-only libfmt-dev fmt)
# Any version will do, and its package would refuse all but one major version.
stateyard_find_headers(FastFloat "" FastFloat::fast_float libfast-float-dev fast-float)
if(missing_headers)
    message(FATAL_ERROR "Building Stateyard needs the headers of these libraries:\n${missing_headers}"
            "Install them and add their place to CMAKE_PREFIX_PATH, or fetch them before Stateyard. "
            "Its docs/embedding.md has the lines for that.")
endif()

# All that a game needs besides the runtime.
add_library(stateyard_load STATIC)
stateyard_sources(stateyard_load support model json format ir language compose lower bytecode compile load)
stateyard_game_library(load)
target_link_libraries(stateyard_load PUBLIC stateyard_runtime
                      PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:fmt::fmt-header-only>
                              $<BUILD_INTERFACE:FastFloat::fast_float>)
# A game may use these libraries too. Under their own names, the linker could hand it our copies, which never throw.
target_compile_definitions(stateyard_load PRIVATE fmt=stateyard_fmt nlohmann=stateyard_nlohmann fast_float=stateyard_fast_float)

if(STATEYARD_LINK OR STATEYARD_TOOLS)
    add_subdirectory(link)
endif()

if(NOT STATEYARD_TOOLS)
    return()
endif()

find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
add_library(stateyard_core STATIC)
stateyard_sources(stateyard_core assist edit layout route simulate stage)
target_link_libraries(stateyard_core PUBLIC stateyard_link PRIVATE Boost::headers)

add_library(stateyard_check STATIC)
stateyard_sources(stateyard_check check compare explore odds project symbolic)
# These have no package files. In Debian they are libbdd-dev and libgit2-dev.
find_path(STATEYARD_BUDDY_HEADERS bdd.h REQUIRED)
find_library(STATEYARD_BUDDY bdd REQUIRED)
find_path(STATEYARD_GIT_HEADERS git2.h REQUIRED)
find_library(STATEYARD_GIT git2 REQUIRED)
target_include_directories(stateyard_check SYSTEM PRIVATE ${STATEYARD_BUDDY_HEADERS} ${STATEYARD_GIT_HEADERS})
target_link_libraries(stateyard_check PUBLIC stateyard_core Boost::headers
                      PRIVATE fmt::fmt Threads::Threads ${STATEYARD_BUDDY} ${STATEYARD_GIT})

find_package(pugixml 1.11 REQUIRED)
find_package(yaml-cpp REQUIRED)
add_library(stateyard_exchange STATIC)
stateyard_sources(stateyard_exchange exchange exchange/common exchange/scxml exchange/xstate exchange/diagrams
                  exchange/unity exchange/godot page)
target_link_libraries(stateyard_exchange PUBLIC stateyard_check PRIVATE Boost::headers fmt::fmt pugixml::pugixml FastFloat::fast_float
                      nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
add_subdirectory(generate)
