add_library(stateyard_c SHARED)
stateyard_sources(stateyard_c .)
stateyard_game_library(c)
target_compile_definitions(stateyard_c PRIVATE STATEYARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(stateyard_c PRIVATE stateyard_load)
# Its users may have no C++ compiler. SOVERSION stays as it is, since the interface only grows.
set_target_properties(stateyard_c PROPERTIES INTERFACE_COMPILE_FEATURES "" SOVERSION 1 DEFINE_SYMBOL STATEYARD_C_BUILDING)

# Hidden visibility is not enough: the standard library's templates ask to be exported.
if(APPLE)
    target_link_options(stateyard_c PRIVATE "LINKER:-exported_symbol,_stateyard_*")
elseif(NOT WIN32)
    target_link_options(stateyard_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(stateyard_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(MINGW)
    # One file to ship, under the name that DllImport looks for.
    target_link_options(stateyard_c PRIVATE -static)
    set_target_properties(stateyard_c PROPERTIES PREFIX "")
endif()
