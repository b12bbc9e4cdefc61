"""Builds samples/embed/generated outside the checkout, against the installed package.

ctest sets STATEYARD_BUILD and CMAKE_COMMAND.
"""
import json
import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "embed"))
from test_games import CMAKE, ROOT, SENTRY_SAYS, STRICT, Game  # noqa: E402


class GeneratedSentry(Game):
    def setUp(self):
        super().setUp()
        self.machine = self.source / "npc/npc.machine.json"
        self.source = self.source / "npc/generated"
        self.prefix = self.folder / "installed"
        self.call(CMAKE, "--install", os.environ["STATEYARD_BUILD"], "--prefix", self.prefix)
        self.cli = self.prefix / "bin/stateyard"

    def edit(self, path, old, new):
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def test_the_header_follows_its_machine_and_an_error_stops_the_build(self):
        self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DCMAKE_CXX_FLAGS={STRICT}")
        self.assertIn("Generating npc.hpp", self.make("npc"))
        self.assertEqual(self.call(self.build / "npc"), SENTRY_SAYS)
        self.assertNotIn("Generating", self.make("npc"))

        self.edit(self.machine, "Halt!", "Who goes there?")
        self.make("npc")
        self.assertEqual(self.call(self.build / "npc"), SENTRY_SAYS.replace("Halt!", "Who goes there?"))

        self.edit(self.machine, "health == 0", "helth == 0")
        self.assertIn("unknown variable 'helth'", self.call(CMAKE, "--build", self.build, fails=True))

    def test_the_header_follows_a_machine_that_its_machine_uses(self):
        part = self.machine.with_name("a part.machine.json")
        part.write_text('{"stateyard": 1, "name": "Part", "states": [{"name": "First"}]}')
        holder = json.loads(self.machine.read_text())
        holder["states"].append({"name": "Spare", "use": part.name})
        self.machine.write_text(json.dumps(holder))
        self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.make("npc")
        self.assertNotIn("Generating", self.make("npc"))
        self.edit(part, "First", "Second")
        self.assertIn("Generating npc.hpp", self.make("npc"))

    def test_a_build_for_windows_is_told_where_the_command_line_is(self):
        lists = self.source / "CMakeLists.txt"
        self.edit(lists, "find_package(Stateyard 0.2 REQUIRED)", f'include("{ROOT}/cmake/StateyardGenerate.cmake")')
        windows = ["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix"]
        self.assertIn("STATEYARD_CLI", self.configure(*windows, fails=True))
        self.configure(*windows, f"-DSTATEYARD_CLI={self.cli}", f"-DCMAKE_CXX_FLAGS={STRICT}")
        self.make("npc")
        self.assertIn("pei-x86-64", self.call("x86_64-w64-mingw32-objdump", "-f", self.build / "npc.exe"))

        self.edit(lists, "../npc.machine.json", "../npc.machine.json elsewhere/npc.scxml")
        self.assertIn("both become npc.hpp", " ".join(self.configure(fails=True).split()))
        (self.source / "copy.machine.json").write_text(self.machine.read_text().replace('"Sentry"', '"sentry!"'))
        self.edit(lists, "elsewhere/npc.scxml", "copy.machine.json")
        self.assertIn("are called 'sentry!'", " ".join(self.configure(fails=True).split()))

    def test_the_c_sharp_host_runs(self):
        self.call(self.cli, "export", self.machine, "-o", self.source / "Sentry.cs")
        self.call("mcs", "-warnaserror", "Npc.cs", "Sentry.cs", cwd=self.source)
        self.assertEqual(self.call("mono", self.source / "Npc.exe"), SENTRY_SAYS)


if __name__ == "__main__":
    unittest.main()
