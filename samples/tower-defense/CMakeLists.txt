find_package(fmt 9 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(Threads REQUIRED)

# The game links what any game would, and is built as many are.
add_library(towers_world STATIC)
stateyard_sources(towers_world world)
stateyard_without_exceptions(towers_world)
target_link_libraries(towers_world PUBLIC Stateyard::load PRIVATE fmt::fmt)

add_library(towers_study STATIC)
stateyard_sources(towers_study study)
target_link_libraries(towers_study PUBLIC towers_world PRIVATE fmt::fmt pugixml::pugixml Threads::Threads)

if(STATEYARD_EDITOR)
    add_library(towers_arena STATIC)
    stateyard_sources(towers_arena arena play)
    target_link_libraries(towers_arena PUBLIC towers_study stateyard_editor PRIVATE Qt6::Svg)
endif()
