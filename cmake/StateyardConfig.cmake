# Read by find_package(Stateyard). The components are the targets: load, c and, if they were built, link, c_link and cli.
include("${CMAKE_CURRENT_LIST_DIR}/StateyardTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StateyardGenerate.cmake")

foreach(_stateyard_component IN LISTS Stateyard_FIND_COMPONENTS)
    if(TARGET Stateyard::${_stateyard_component})
        set(Stateyard_${_stateyard_component}_FOUND TRUE)
    elseif(Stateyard_FIND_REQUIRED_${_stateyard_component})
        set(Stateyard_FOUND FALSE)
        set(Stateyard_NOT_FOUND_MESSAGE "This Stateyard was built without '${_stateyard_component}'.")
    endif()
endforeach()
unset(_stateyard_component)
