add_library(stateyard_c_objects OBJECT)
stateyard_sources(stateyard_c_objects .)
stateyard_game_library(c_objects)
target_compile_definitions(stateyard_c_objects PRIVATE STATEYARD_VERSION="${PROJECT_VERSION}" PUBLIC STATEYARD_C_BUILDING)
target_link_libraries(stateyard_c_objects PUBLIC stateyard_load)

# Makes `Stateyard::NAME` of the C API and the given folders.
function(stateyard_c_library name)
    set(target stateyard_${name})
    add_library(${target} SHARED)
    stateyard_sources(${target} ${ARGN})
    stateyard_game_library(${name})
    target_link_libraries(${target} PRIVATE stateyard_c_objects)
    # Its users may have no C++ compiler. SOVERSION stays as it is, since the interface only grows.
    set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_FEATURES "" SOVERSION 1)

    # Hidden visibility is not enough: the standard library's templates ask to be exported.
    if(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_stateyard_*")
    elseif(NOT WIN32)
        target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    elseif(MINGW)
        # One file to ship, under the name that DllImport looks for.
        target_link_options(${target} PRIVATE -static)
        set_target_properties(${target} PROPERTIES PREFIX "")
        # Visual Studio's `lib` makes an import library of its own from this.
        set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        target_link_options(${target} PRIVATE "LINKER:--output-def,${exports}")
        if(STATEYARD_INSTALL)
            install(FILES ${exports} TYPE LIB)
        endif()
    endif()
endfunction()

stateyard_c_library(c)
# A whole library rather than an addition to the other, so that a game never has two copies of the runtime.
if(STATEYARD_LINK)
    stateyard_c_library(c_link link)
    target_link_libraries(stateyard_c_link PRIVATE stateyard_link)
endif()
