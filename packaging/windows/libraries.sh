#!/usr/bin/env bash
# Builds Qt and the other libraries for Windows, from the sources of Debian 13, into the user's cache.
# A library is built again only when its line in this file changes.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly here cache=${XDG_CACHE_HOME:-$HOME/.cache}/stateyard/windows
readonly prefix=$cache/libraries qt_version=6.8.2

# Qt's support for screen readers needs interfaces that the MinGW of Debian 12 does not declare.
fetch_automation_headers() {
    [[ ! -d $cache/automation ]] || return 0
    local work=$cache/work/automation
    mkdir -p "$work/headers"
    (cd "$work" && "$here/../debian_suite.sh" "$work/apt" deb trixie download mingw-w64-common)
    dpkg-deb --extract "$work"/*.deb "$work/root"
    cp "$work"/root/usr/share/mingw-w64/include/uiautomation*.h "$work/headers"
    mv "$work/headers" "$cache/automation"
    rm -r "$work"
}

# This g++ reads a narrow path as Latin-1. Later versions read it as UTF-8, and so does MSVC with our manifest.
fix_path_header() {
    local header
    header=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++/bits/fs_path.h)
    mkdir -p "$cache/fixed-headers/bits"
    [[ $cache/fixed-headers/bits/fs_path.h -nt $header ]] ||
        sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' "$header" \
            >"$cache/fixed-headers/bits/fs_path.h"
}

# OPTION...
with_cmake() {
    cmake -S . -B ../build -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" "$@"
    cmake --build ../build
    cmake --install ../build
}

# NAME HEADER FILE_OR_FLAG... For a library whose own build knows nothing of CMake.
with_gcc() {
    touch config.h
    x86_64-w64-mingw32-gcc-posix -O2 -I. -c "${@:3}"
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$1.a" ./*.o
    cp "$2" "$prefix/include"
}

# SOURCE_PACKAGE COMMAND...
build() {
    local name=$1 work=$cache/work/$1 stamp=$prefix/built/$1
    [[ ! -f $stamp || $(<"$stamp") != "$*" ]] || return 0
    echo "Building $name for Windows. The log is $work/log."
    if [[ ! -d $work/source ]]; then
        mkdir -p "$work"
        (cd "$work" && "$here/../debian_suite.sh" "$cache/work/apt" deb-src trixie source --download-only "$name" &&
            dpkg-source --extract ./*.dsc unpacking && mv unpacking source) >"$work/log" 2>&1
    fi
    (cd "$work/source" && "${@:2}") >>"$work/log" 2>&1
    {
        echo "Built without changes from Debian's source package $(head -n 1 "$work/source/debian/changelog" | cut -d' ' -f1,2)."
        echo
        cat "$work/source/debian/copyright"
    } >"$prefix/licences/$name.txt"
    echo "$*" >"$stamp"
    rm -r "$work"
}

# Libraries that are only headers are the same on every platform, so they are the system's own.
link_headers() {
    local name
    for name in "$@"; do
        ln -sfn "/usr/include/$name" "$prefix/include/$name"
    done
}

mkdir -p "$prefix"/{built,include,lib,licences}
"$here/../conda_package.sh" "$cache/host-qt" "qt6-main=$qt_version"
fetch_automation_headers
fix_path_header
link_headers boost asio asio.hpp

# MinGW links the stack protector only when it is asked to.
readonly like_qt=(-DQT_UNITY_BUILD=ON "-DCMAKE_"{EXE,MODULE,SHARED}"_LINKER_FLAGS=-fstack-protector-strong")
# Debian leaves out the headers for tablets, which are not free. Stack clash protection crashes MinGW's g++ 12.
CPLUS_INCLUDE_PATH=$cache/automation build qt6-base with_cmake "${like_qt[@]}" \
    -DQT_UNITY_BUILD_BATCH_SIZE=32 -DINPUT_opengl=no \
    -DFEATURE_{tabletevent,network,sql,dbus,printsupport,concurrent,xml,tuiotouch}=OFF \
    -DFEATURE_{vulkan,direct2d1_1,dynamicgl}=OFF \
    -DFEATURE_{pkg_config,system_zlib,androiddeployqt,windeployqt,stack_clash_protection}=OFF
build qt6-svg with_cmake "${like_qt[@]}"

build nlohmann-json3 with_cmake -DJSON_BuildTests=OFF
build fmtlib with_cmake -DFMT_{DOC,TEST}=OFF
build fast-float with_cmake
build cli11 with_cmake -DCLI11_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
build pugixml with_cmake
build yaml-cpp with_cmake -DYAML_CPP_BUILD_{CONTRIB,TESTS,TOOLS}=OFF
build buddy with_gcc bdd src/bdd.h src/{bddio,bddop,bvec,cache,fdd,imatrix,kernel,pairs,prime,reorder,tree}.c \
    src/cppext.cxx '-DPACKAGE_VERSION="2.4"' -DMAJOR_VERSION=2 -DMINOR_VERSION=4
build http-parser with_gcc http_parser http_parser.h http_parser.c
build pcre2 with_cmake -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
# Only local repositories are read.
build libgit2 with_cmake -DBUILD_{CLI,TESTS}=OFF -DUSE_HTTPS=OFF -DUSE_HTTP_PARSER=http-parser -DREGEX_BACKEND=pcre2 \
    "-DCMAKE_C_FLAGS=-DPCRE2_STATIC" -DZLIB_USE_STATIC_LIBS=ON
build googletest with_cmake
