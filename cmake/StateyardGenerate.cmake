# stateyard_generate(TARGET [ADAPTER] MACHINE...) lets TARGET include "NAME.hpp" for each NAME.machine.json, and makes the header
# again whenever its machine, a machine that that uses, or the command line changes. Call it in the folder that
# defines TARGET. With ADAPTER, the classes can be added to a stateyard::DebugLink.
#
# It runs Stateyard::cli. Where that is missing, or is built for another platform, set STATEYARD_CLI to the path of a
# `stateyard` that runs on this one.
function(stateyard_generate target)
    if(IS_ABSOLUTE "${STATEYARD_CLI}")
        set(program "${STATEYARD_CLI}")
    elseif(STATEYARD_CLI)
        set(program program-NOTFOUND)
        find_program(program NAMES "${STATEYARD_CLI}" NO_CACHE REQUIRED)
    elseif(TARGET Stateyard::cli)
        set(program "$<TARGET_FILE:Stateyard::cli>")
    else()
        message(FATAL_ERROR "stateyard_generate needs the command line. Build Stateyard with STATEYARD_TOOLS, or set "
                "STATEYARD_CLI to the path of `stateyard`.")
    endif()
    set(adapter)
    if("ADAPTER" IN_LIST ARGN)
        list(REMOVE_ITEM ARGN ADAPTER)
        set(adapter --adapter)
    endif()
    if(NOT ARGN)
        message(FATAL_ERROR "stateyard_generate(${target}) names no machine file.")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-machines")
    file(MAKE_DIRECTORY "${folder}")
    foreach(machine IN LISTS ARGN)
        get_filename_component(machine "${machine}" ABSOLUTE)
        get_filename_component(name "${machine}" NAME)
        string(REGEX REPLACE "(\\.machine|\\.xstate)?\\.[^.]*$" "" name "${name}")
        set(header "${folder}/${name}.hpp")
        get_target_property(sources ${target} SOURCES)
        if(header IN_LIST sources)
            message(FATAL_ERROR "Two machines of ${target} would both become ${name}.hpp; rename one of the files.")
        endif()
        # The linker would silently give both classes the code of one.
        file(READ "${machine}" text)
        string(JSON called ERROR_VARIABLE unnamed GET "${text}" name)
        # "Town guard", "town-guard" and "townGuard" are one class.
        string(REGEX REPLACE "([a-z])([A-Z])" "\\1 \\2" class "machine ${called} ")
        string(REGEX REPLACE "[ -/:-@[-`{-~]+" " " class "${class}")
        string(TOLOWER "${class}" class)
        get_target_property(classes ${target} STATEYARD_MACHINES)
        if(NOT unnamed AND class IN_LIST classes)
            message(FATAL_ERROR "Two machines of ${target} are called '${called}', and so would be one class; give the one in "
                    "${machine} another \"name\".")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY STATEYARD_MACHINES "${class}")
        add_custom_command(OUTPUT "${header}" DEPENDS "${machine}" "${program}" COMMENT "Generating ${name}.hpp" VERBATIM
                           COMMAND "${program}" export "${machine}" -o "${header}" ${adapter} --depfile "${header}.d" DEPFILE "${header}.d")
        target_sources(${target} PRIVATE "${header}")
    endforeach()

    get_target_property(type ${target} TYPE)
    set(scope PUBLIC)
    if(type STREQUAL "INTERFACE_LIBRARY")
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}>")
    target_compile_features(${target} ${scope} cxx_std_17)
endfunction()
