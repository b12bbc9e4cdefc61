# What a program needs to behave on Windows as it does elsewhere.

function(stateyard_program target description)
    if(NOT WIN32)
        return()
    endif()
    set(desktop ${PROJECT_SOURCE_DIR}/app/desktop)
    configure_file(${desktop}/program.rc.in ${target}.rc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}.rc PROPERTIES
                                OBJECT_DEPENDS "${desktop}/program.manifest;${desktop}/stateyard.ico")
    # Deeply nested machines need Linux's stack. cmd.exe leaves it to the program to expand *.machine.json.
    if(MSVC)
        target_link_options(${target} PRIVATE /STACK:8388608 setargv.obj /MANIFEST:NO)
    else()
        target_sources(${target} PRIVATE ${desktop}/mingw_thread_exit.cpp)
        set_source_files_properties(${desktop}/mingw_thread_exit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_link_options(${target} PRIVATE LINKER:--stack,8388608 -l:CRT_glob.o)
    endif()
endfunction()
