cmake_minimum_required(VERSION 3.25)
project(Npc LANGUAGES C CXX)

set(STATEYARD_URL "" CACHE STRING "A git URL to fetch Stateyard from, in place of using an installed one")
set(STATEYARD_TAG 787a997f2c2504f6d400d35af348b849cd521de4 CACHE STRING "The commit to fetch; this is release 0.2.0")
option(FETCH_HEADERS "Also fetch the three libraries that Stateyard needs" OFF)
if(FETCH_HEADERS)
    include(FetchContent)
    FetchContent_Declare(json GIT_REPOSITORY https://github.com/nlohmann/json GIT_TAG v3.11.3 GIT_SHALLOW ON)
    FetchContent_Declare(fmt GIT_REPOSITORY https://github.com/fmtlib/fmt GIT_TAG 12.1.0 GIT_SHALLOW ON)
    FetchContent_Declare(fast_float GIT_REPOSITORY https://github.com/fastfloat/fast_float GIT_TAG v8.2.9 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(json fmt fast_float)
endif()
if(STATEYARD_URL)
    include(FetchContent)
    FetchContent_Declare(Stateyard GIT_REPOSITORY ${STATEYARD_URL} GIT_TAG ${STATEYARD_TAG})
    FetchContent_MakeAvailable(Stateyard)
else()
    find_package(Stateyard 0.2 REQUIRED)
endif()

add_executable(npc-cpp npc.cpp)
target_link_libraries(npc-cpp PRIVATE Stateyard::load)

add_executable(talk talk.cpp)
target_link_libraries(talk PRIVATE Stateyard::load)

find_package(Threads REQUIRED)
add_executable(npc-crowd npc_crowd.cpp)
target_link_libraries(npc-crowd PRIVATE Stateyard::load Threads::Threads)

add_executable(npc-c npc.c)
target_link_libraries(npc-c PRIVATE Stateyard::c)

if(TARGET Stateyard::link)
    add_executable(npc-live npc_live.cpp)
    target_link_libraries(npc-live PRIVATE Stateyard::link)
endif()

# The hosts read the machine from the folder that they run in, where C# and Windows also look for the C library.
configure_file(npc.machine.json npc.machine.json COPYONLY)
add_custom_command(TARGET npc-c POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:Stateyard::c>
                   $<TARGET_FILE_DIR:npc-c>/$<TARGET_FILE_PREFIX:Stateyard::c>stateyard_c${CMAKE_SHARED_LIBRARY_SUFFIX})

find_program(CSHARP_COMPILER NAMES mcs csc)
if(CSHARP_COMPILER)
    foreach(program IN ITEMS "npc-cs;Npc.cs" "npc-crowd-cs;NpcCrowd.cs")
        list(GET program 0 name)
        list(GET program 1 source)
        add_custom_command(OUTPUT ${name}.exe DEPENDS ${source} Stateyard.cs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
                           COMMAND ${CSHARP_COMPILER} -out:${PROJECT_BINARY_DIR}/${name}.exe ${source} Stateyard.cs)
        add_custom_target(${name} ALL DEPENDS ${PROJECT_BINARY_DIR}/${name}.exe)
    endforeach()
else()
    message(WARNING "There is no C# compiler, so the C# host is left out.")
endif()
