#!/usr/bin/env python3
"""Makes the zip and the installer from the Windows build. Usage: make_packages.py BUILD_FOLDER OUTPUT_FOLDER"""
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LIBRARIES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "stateyard/windows/libraries"
MINGW = "x86_64-w64-mingw32"
PLUGINS = ["platforms/qwindows", "imageformats/qsvg", "imageformats/qjpeg", "iconengines/qsvgicon"]
SAMPLES = "share/stateyard/samples"
SAMPLE_TIME = 1_600_000_000
# Windows counts tenths of a microsecond from 1601, and NSIS gives that in two halves.
SAMPLE_TIME_HIGH = (SAMPLE_TIME + 11_644_473_600) * 10_000_000 >> 32
# What is compiled in or shipped from Debian's binary packages, and not from libraries.sh.
DEBIAN_NOTICES = {"asio": "libasio-dev", "boost": "libboost1.74-dev", "dejavu": "fonts-dejavu-core",
                  "gcc-runtime": "gcc-mingw-w64-base", "inter": "fonts-inter", "mingw-w64": "mingw-w64-common",
                  "nsis": "nsis", "zlib": "libz-mingw-w64-dev"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def add_libraries(folder: Path) -> None:
    """Qt's plug-ins, and each DLL that something in the folder imports and that is not part of Windows."""
    for plugin in PLUGINS:
        (folder / plugin).parent.mkdir(exist_ok=True)
        shutil.copy(LIBRARIES / f"plugins/{plugin}.dll", folder / f"{plugin}.dll")
    runtime = Path(output_of(f"{MINGW}-g++-posix", "-print-file-name=libstdc++-6.dll").strip()).parent
    ours = {path.name: path for place in (LIBRARIES / "bin", runtime, Path("/usr") / MINGW / "lib")
            for path in place.glob("*.dll")}
    unread = [path for path in folder.rglob("*") if path.is_file()]
    while unread:
        program = unread.pop()
        output_of(f"{MINGW}-strip", program)
        for name in re.findall(r"DLL Name: (\S+)", output_of(f"{MINGW}-objdump", "--private-headers", program)):
            if name in ours:
                unread.append(shutil.copy(ours.pop(name), folder / name))


def add_licences(folder: Path) -> None:
    shutil.copytree(LIBRARIES / "licences", folder, ignore=shutil.ignore_patterns("googletest.txt"))
    shutil.copy(ROOT / "LICENSE", folder / "stateyard.txt")
    for name, package in DEBIAN_NOTICES.items():
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{name}.txt")
    # Debian's notices only refer to the licences that many packages share.
    notices = "".join(path.read_text(errors="replace") for path in folder.iterdir())
    shared = folder / "common-licenses"
    shared.mkdir()
    for licence in Path("/usr/share/common-licenses").iterdir():
        if f"common-licenses/{licence.name}" in notices:
            shutil.copy(licence, shared / f"{licence.name}.txt")


def removals(package: Path) -> str:
    """The uninstaller names each file, so that it removes none that the user has put there."""
    lines = []
    for path in sorted(package.rglob("*"), reverse=True):
        inside = path.relative_to(package)
        delete = "!insertmacro DeleteUnlessChanged" if inside.is_relative_to(SAMPLES) else "Delete"
        lines.append(f'{delete if path.is_file() else "RMDir"} "$INSTDIR\\{PureWindowsPath(inside)}"\n')
    return "".join(lines)


def main(build: Path, output: Path) -> None:
    version = json.loads((ROOT / "runtime/web/package.json").read_bytes())["version"]
    name = f"stateyard-{version}-windows"
    package = build / "package" / name
    shutil.rmtree(package.parent, ignore_errors=True)
    output_of("cmake", "--install", build, "--prefix", package)
    add_libraries(package / "bin")
    add_licences(package / "licences")
    (package / "engines").mkdir()
    output_of(ROOT / "runtime/package.py", package / "engines")
    for sample in (package / SAMPLES).rglob("*"):
        os.utime(sample, (SAMPLE_TIME, SAMPLE_TIME))

    output.mkdir(exist_ok=True)
    print("Wrote", shutil.make_archive(str(output / name), "zip", package.parent, name))
    (package.parent / "removals.nsh").write_text(removals(package), encoding="utf-8")
    installer = output / f"{name}-setup.exe"
    output_of("makensis", "-WX", "-INPUTCHARSET", "UTF8", f"-DVERSION={version}", f"-DPACKAGE={package}",
              f"-DSAMPLE_TIME_HIGH={SAMPLE_TIME_HIGH}", f"-XOutFile \"{installer}\"", HERE / "installer.nsi")
    print("Wrote", installer)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
