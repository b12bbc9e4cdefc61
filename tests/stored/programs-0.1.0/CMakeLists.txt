cmake_minimum_required(VERSION 3.25)
project(Npc LANGUAGES C CXX)

set(STATEYARD_URL "" CACHE STRING "A git URL to fetch Stateyard from, in place of using an installed one")
set(STATEYARD_TAG main CACHE STRING "The tag or commit to fetch")
if(STATEYARD_URL)
    include(FetchContent)
    FetchContent_Declare(Stateyard GIT_REPOSITORY ${STATEYARD_URL} GIT_TAG ${STATEYARD_TAG})
    FetchContent_MakeAvailable(Stateyard)
else()
    find_package(Stateyard 0.1 REQUIRED)
endif()

add_executable(npc-cpp npc.cpp)
target_link_libraries(npc-cpp PRIVATE Stateyard::load)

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
    set(csharp_program ${PROJECT_BINARY_DIR}/npc-cs.exe)
    add_custom_command(OUTPUT npc-cs.exe DEPENDS Npc.cs Stateyard.cs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
                       COMMAND ${CSHARP_COMPILER} -out:${csharp_program} Npc.cs Stateyard.cs)
    add_custom_target(npc-cs ALL DEPENDS ${csharp_program})
else()
    message(WARNING "There is no C# compiler, so the C# host is left out.")
endif()
