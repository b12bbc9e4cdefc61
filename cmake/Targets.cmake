# What every Stateyard target has in common.

# Adds the .cpp and .h files of each folder and, unless this is part of another project, the project's warnings.
function(stateyard_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${files})
    endforeach()
    target_compile_features(${target} PUBLIC cxx_std_20)
    # A game's fast floating point, or fused multiply-add, would give other bits than the editor does.
    if(MSVC)
        target_compile_options(${target} PRIVATE $<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:/W4> /utf-8 /fp:precise /bigobj
                               /Zc:preprocessor)
    else()
        target_compile_options(${target} PRIVATE "$<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:-Wall;-Wextra>"
                               -fno-fast-math -ffp-contract=off)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
        target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    endif()
endfunction()

function(stateyard_without_exceptions target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /GR-)
    else()
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
endfunction()

# Makes `stateyard_NAME` the library that games link as `Stateyard::NAME`, perhaps into a shared library of their own.
function(stateyard_game_library name)
    set(target stateyard_${name})
    add_library(Stateyard::${name} ALIAS ${target})
    stateyard_without_exceptions(${target})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                          CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Finds a library of headers, unless the project around this one already has its target.
# One that is missing gets a line in `missing_headers`.
function(stateyard_find_headers package version target debian_package vcpkg_port)
    if(NOT TARGET ${target})
        find_package(${package} ${version} QUIET)
    endif()
    if(NOT TARGET ${target})
        if(version)
            string(APPEND package " ${version} or later")
        endif()
        string(APPEND missing_headers "  ${package}: ${debian_package} in Debian, ${vcpkg_port} in vcpkg, or the target ${target}\n")
        set(missing_headers "${missing_headers}" PARENT_SCOPE)
    endif()
endfunction()
