find_path(STATEYARD_ASIO_FOLDER asio.hpp DOC "The folder with asio.hpp")
if(NOT STATEYARD_ASIO_FOLDER)
    message(FATAL_ERROR "The live link needs the headers of Asio. Install them (Debian: libasio-dev), set "
            "STATEYARD_ASIO_FOLDER to their place, or turn STATEYARD_LINK off.")
endif()
find_package(Threads REQUIRED)

add_library(stateyard_link STATIC)
stateyard_sources(stateyard_link . ../files)
stateyard_game_library(link)
target_include_directories(stateyard_link SYSTEM PRIVATE ${STATEYARD_ASIO_FOLDER})
target_link_libraries(stateyard_link PUBLIC stateyard_load PRIVATE $<BUILD_INTERFACE:Threads::Threads>
                      $<$<PLATFORM_ID:Windows>:ws2_32> $<$<PLATFORM_ID:Windows>:mswsock>)
# Asio must be the first to include windows.h.
set_source_files_properties(../files/system_calls_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A game may use Asio too, in another version or with exceptions.
target_compile_definitions(stateyard_link PRIVATE asio=stateyard_asio ASIO_NO_EXCEPTIONS ASIO_NO_TYPEID)
