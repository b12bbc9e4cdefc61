# Builds for 64-bit Windows on Debian, with the libraries that libraries.sh has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# The other variant has no std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Qt's WinMain uses the stack protector, which MinGW links only when it is asked to.
set(CMAKE_EXE_LINKER_FLAGS_INIT -fstack-protector-strong)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine.sh)

if(DEFINED ENV{XDG_CACHE_HOME})
    set(STATEYARD_WINDOWS_CACHE $ENV{XDG_CACHE_HOME}/stateyard/windows)
else()
    set(STATEYARD_WINDOWS_CACHE $ENV{HOME}/.cache/stateyard/windows)
endif()
set(CMAKE_CXX_FLAGS_INIT "-isystem \"${STATEYARD_WINDOWS_CACHE}/fixed-headers\"")
set(QT_HOST_PATH ${STATEYARD_WINDOWS_CACHE}/host-qt CACHE PATH "The Qt whose moc and rcc run here")
set(fonts Regular Italic Medium SemiBold Bold)
list(TRANSFORM fonts REPLACE ".+" /usr/share/fonts/opentype/inter/Inter-\\0.otf)
set(STATEYARD_FONTS ${fonts} /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf CACHE STRING "")
list(APPEND CMAKE_FIND_ROOT_PATH ${STATEYARD_WINDOWS_CACHE}/libraries /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
