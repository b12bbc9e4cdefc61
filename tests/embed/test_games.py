"""Builds and runs samples/embed outside the checkout, in each way that a game can get Stateyard.

ctest sets STATEYARD_BUILD, STATEYARD_PLAYTHROUGH and CMAKE_COMMAND. A tool that is missing fails its test;
`./dev test` installs them all.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from playthroughs import assert_plays_as_this_build

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ["CMAKE_COMMAND"]
SENTRY_SAYS = "All quiet.\nHalt!\nAll quiet.\nHealth: 70\n"
C_FUNCTIONS, LINK_FUNCTIONS = (
    set(re.findall(r"^STATEYARD_API .*?(\w+)\(", (ROOT / "include/stateyard" / header).read_text(), re.M))
    for header in ("stateyard_c.h", "stateyard_c_link.h"))
STRICT = "-Wall -Wextra -Wpedantic -Werror"


def without(*packages):
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


WITHOUT_TOOL_PACKAGES = without("Qt6", "Boost", "pugixml", "CLI11", "GTest")


class Game(unittest.TestCase):
    """A copy of game/, with the sample inside it, in a temporary folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stateyard game ")))
        self.source = shutil.copytree(Path(__file__).parent / "game", self.folder / "game")
        shutil.copytree(ROOT / "samples/embed", self.source / "npc")
        self.build = self.folder / "build"

    def call(self, *command, cwd=None, fails=False):
        if not shutil.which(command[0]):
            self.fail(f"{command[0]} is missing")
        done = subprocess.run(command, cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              check=False)
        self.assertEqual(done.returncode != 0, fails, f"{command}\n{done.stdout}")
        return done.stdout

    def configure(self, *options, fails=False):
        # Unoptimised, and each target as one file, to keep these tests short.
        return self.call(CMAKE, "-S", self.source, "-B", self.build, "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
                         "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options,
                         fails=fails)

    def make(self, *targets):
        return self.call(CMAKE, "--build", self.build, "--parallel", "1", "--target", *targets)

    def fetched(self):
        """The options that fetch a git repository of the working tree's files, committed or not."""
        repository = self.folder / "stateyard.git"
        self.call("git", "init", "--quiet", "--bare", "--initial-branch=main", repository)
        git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=Test", "-c",
               "user.email=test@example.invalid", "-c", "commit.gpgSign=false"]
        self.call(*git, "add", "--all", cwd=ROOT)
        self.call(*git, "commit", "--quiet", "--message=The working tree", cwd=ROOT)
        return [f"-DSTATEYARD_URL={repository.as_uri()}", "-DSTATEYARD_TAG=main"]

    def flags_of(self, target):
        commands = json.loads((self.build / "compile_commands.json").read_text())
        command = next(entry["command"] for entry in commands if f"/{target}.dir/" in entry["command"])
        return [word for word in shlex.split(command) if word.startswith("-") and word not in ("-c", "-o")]

    def assert_hosts_run(self):
        here = self.build / "npc"
        hosts = [[here / "npc-cpp"], [here / "npc-c"], ["mono", "npc-cs.exe"]]
        for host in hosts:
            self.assertEqual(self.call(*host, cwd=here), SENTRY_SAYS)
        self.assertEqual(self.call("mono", "npc-crowd-cs.exe", cwd=here), "Fallen: 1\n")
        (here / "npc.machine.json").write_text('{"stateyard": 1, "name": "Sentry", "states": [{"nam": "A"}]}')
        for host in hosts:
            self.assertRegex(self.call(*host, cwd=here, fails=True), r"^npc\.machine\.json.*error")

    def assert_exports_only_the_c_api(self, library, more=frozenset()):
        symbols = self.call("nm", "--dynamic", "--defined-only", "--just-symbols", library)
        self.assertEqual(set(symbols.split()), C_FUNCTIONS | more)


class InstalledPackage(Game):
    def test_a_moved_package_serves_all_hosts_and_needs_no_other(self):
        self.call(CMAKE, "--install", os.environ["STATEYARD_BUILD"], "--prefix", self.folder / "first place")
        prefix = (self.folder / "first place").rename(self.folder / "second place")
        headers = {path.relative_to(prefix) for path in prefix.rglob("*.h")}
        self.assertEqual(headers, {path.relative_to(ROOT) for path in ROOT.glob("include/stateyard/**/*.h")})
        for path in prefix.rglob("*.cmake"):
            self.assertNotIn(str(ROOT), path.read_text())

        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}", *WITHOUT_TOOL_PACKAGES,
                       *without("fmt", "nlohmann_json", "FastFloat"),
                       f"-DCMAKE_C_FLAGS=-std=c99 {STRICT}", "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined")
        self.assertRegex(self.make("all", "scenarios"), r"(\d+) of \1 transitions")
        self.assert_hosts_run()

        library = next(prefix.rglob("libstateyard_c.so"))
        self.assert_exports_only_the_c_api(library)
        self.assert_exports_only_the_c_api(next(prefix.rglob("libstateyard_c_link.so")), LINK_FUNCTIONS)
        for shipped in (library, self.build / "npc/npc-cpp"):
            self.assertNotRegex(self.call("nm", "--dynamic", shipped), r"\b(socket|listen)\b")
        self.assertRegex(self.call("nm", "--dynamic", self.build / "npc/npc-live"), r"\blisten\b")
        self.assertNotRegex(self.call("objdump", "--private-headers", library), r"NEEDED.*(Qt|fmt|pugi|boost)")
        # A game's own copies of these libraries must not meet ours.
        symbols = self.call("nm", "--demangle", next(prefix.rglob("libstateyard_load.a")))
        self.assertEqual(re.findall(r"\b(?:fmt|nlohmann)::\w+", symbols), [])

        # A project without C++ can use the C library, and a component that is not there is named.
        (self.source / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.25)
            project(OnlyC LANGUAGES C)
            find_package(Stateyard REQUIRED COMPONENTS c ${MORE})
            add_executable(npc-c npc/npc.c)
            target_link_libraries(npc-c PRIVATE Stateyard::c)""")
        self.configure()
        self.make("npc-c")
        self.assertIn("built without 'editor'", self.configure("-DMORE=editor", fails=True))

    def test_the_programs_from_the_manual_of_the_first_release_still_run(self):
        prefix = self.folder / "installed"
        self.call(CMAKE, "--install", os.environ["STATEYARD_BUILD"], "--prefix", prefix)
        programs = ROOT / "tests/stored/programs-0.1.0"
        for source, hosts in ((programs, [["./npc-cpp"], ["./npc-c"], ["mono", "npc-cs.exe"]]),
                              (programs / "generated", [["./npc"]])):
            self.source, self.build = source, self.folder / source.name
            self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
            self.make("all")
            for host in hosts:
                self.assertEqual(self.call("env", *host, cwd=self.build), SENTRY_SAYS)
        self.call(prefix / "bin/stateyard", "test", programs)


class FetchedWithClang(Game):
    def test_builds_with_libcxx_and_fast_math_without_exceptions_or_rtti_and_leaks_nothing_into_the_game(self):
        game_flags = f"-stdlib=libc++ -ffast-math -fno-exceptions -fno-rtti {STRICT} -Wno-deprecated-declarations"
        self.configure(*self.fetched(), *WITHOUT_TOOL_PACKAGES, "-DCMAKE_C_COMPILER=clang-19",
                       "-DCMAKE_CXX_COMPILER=clang++-19", f"-DCMAKE_CXX_FLAGS={game_flags}")
        self.make("all")
        self.assert_hosts_run()
        assert_plays_as_this_build(self, [self.build / "npc/playthrough"], self.folder)

        fetched = self.build / "_deps"
        self.assert_exports_only_the_c_api(next(fetched.rglob("libstateyard_c.so")))
        include = f"-I{fetched}/stateyard-src/include"
        self.assertEqual(self.flags_of("npc-c"), [include])
        self.assertCountEqual(self.flags_of("npc-cpp"), [include, *game_flags.split(), "-std=gnu++20"])
        self.call(CMAKE, "--install", self.build, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())


class CrossCompiled(Game):
    def configure_for(self, system, compiler, *options):
        """`compiler` has {} in place of gcc or g++."""
        headers = self.folder / "headers"
        headers.mkdir()
        for library in ("fmt", "nlohmann", "fast_float", "asio", "asio.hpp"):
            (headers / library).symlink_to(Path("/usr/include") / library)
        self.configure(*self.fetched(), f"-DOWN_HEADERS={headers}", f"-DSTATEYARD_ASIO_FOLDER={headers}",
                       *without("fmt", "nlohmann_json", "FastFloat"), f"-DCMAKE_SYSTEM_NAME={system}",
                       f"-DCMAKE_C_COMPILER={compiler.format('gcc')}",
                       f"-DCMAKE_CXX_COMPILER={compiler.format('g++')}", *options)


class FetchedForArm(CrossCompiled):
    def test_plays_with_the_same_bits_and_saves(self):
        # The second flag is the part of -O2 that fuses a multiplication with an addition, where that is allowed.
        self.configure_for("Linux", "aarch64-linux-gnu-{}", "-DCMAKE_CXX_FLAGS=-O1 -fexpensive-optimizations")
        self.make("playthrough")
        assert_plays_as_this_build(
            self, ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", self.build / "npc/playthrough"], self.folder)


class FetchedForWindows(CrossCompiled):
    def setUp(self):
        super().setUp()
        # Wine must neither ask to download Mono and Gecko, nor write menu entries.
        self.in_wine = ["env", f"WINEPREFIX={self.folder / 'wine'}", "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
                        "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="]
        self.addCleanup(subprocess.run, [*self.in_wine, "wineserver", "--wait"], check=False)
        self.addCleanup(subprocess.run, [*self.in_wine, "wineserver", "--kill"], check=False)

    def assert_live_game_can_be_found(self, here):
        home = self.folder / "Größe 模型"
        with subprocess.Popen([*self.in_wine, f"STATEYARD_LINK_HOME=Z:{home}", "wine", "npc-live.exe"], cwd=here,
                              stdout=subprocess.DEVNULL) as game:
            end = time.monotonic() + 30
            while not (files := list(home.glob("stateyard-games/*.game"))) and time.monotonic() < end:
                time.sleep(0.1)
            game.kill()
        self.assertEqual([file.read_text().split()[-1] for file in files], ["Sentries"])

    def test_the_hosts_and_the_c_library_link_with_mingw_and_run_under_wine(self):
        self.configure_for("Windows", "x86_64-w64-mingw32-{}-posix", "-DSTATEYARD_LINK=ON",
                           "-DCMAKE_EXE_LINKER_FLAGS=-static",
                           # MinGW's assembler and linker crawl through the many sections of unoptimised code.
                           "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti -O1")
        self.make("npc-cpp", "npc-c", "npc-live", "playthrough")
        here = self.build / "npc"
        # Else Wine's background programs would start with a game's output, and hold it open.
        subprocess.run([*self.in_wine, "wine", "wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       check=True)
        for host in ("npc-cpp.exe", "npc-c.exe"):
            self.assertEqual(subprocess.check_output([*self.in_wine, "wine", host], cwd=here, text=True), SENTRY_SAYS)
        assert_plays_as_this_build(self, [*self.in_wine, "wine", here / "playthrough.exe"], self.folder)
        self.assert_live_game_can_be_found(here)

        def headers_of(name):
            return self.call("x86_64-w64-mingw32-objdump", "--private-headers", here / name)

        self.assertIn("pei-x86-64", headers_of("npc-cpp.exe"))
        self.assertIn("DLL Name: stateyard_c.dll", headers_of("npc-c.exe"))
        library = headers_of("stateyard_c.dll")
        exports = library.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        self.assertEqual(set(re.findall(r"(\S+)$", exports, re.M)), C_FUNCTIONS)
        self.assertCountEqual(re.findall(r"DLL Name: (\S+)", library), ["KERNEL32.dll", "msvcrt.dll"])


class FetchOptions(Game):
    def test_the_command_line_needs_no_qt_and_a_missing_library_is_named(self):
        self.configure(*self.fetched(), "-DSTATEYARD_TOOLS=ON", *without("Qt6", "GTest"))
        plan = self.call(CMAKE, "--build", self.build, "--target", "help")
        self.assertIn("scenarios:", plan)
        self.assertNotIn("tower", plan)
        self.assertNotIn("-Wall", self.flags_of("stateyard_load"))
        self.assertRegex(self.configure(*without("fmt", "nlohmann_json"), fails=True),
                         r"(?s)nlohmann-json3-dev.*libfmt-dev")

    def test_a_game_builds_only_what_it_links(self):
        (self.source / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.25)
            project(OnlyCpp LANGUAGES CXX)
            include(FetchContent)
            FetchContent_Declare(Stateyard GIT_REPOSITORY ${STATEYARD_URL} GIT_TAG main)
            FetchContent_MakeAvailable(Stateyard)
            add_executable(npc-cpp npc/npc.cpp)
            target_link_libraries(npc-cpp PRIVATE Stateyard::load)""")
        self.configure(*self.fetched(), "-DSTATEYARD_LINK=ON")
        commands = self.call("ninja", "-C", self.build, "-t", "commands")
        self.assertEqual(set(re.findall(r"CMakeFiles/([\w-]+)\.dir", commands)),
                         {"npc-cpp", "stateyard_load", "stateyard_runtime"})


if __name__ == "__main__":
    unittest.main()
