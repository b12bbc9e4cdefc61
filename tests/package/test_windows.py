"""Uses the Windows zip and the installer under Wine, with nothing else on the PATH. `./dev test-windows` runs it.

ctest sets STATEYARD_VERSION, and STATEYARD_CLI to the Linux build, whose results these must equal.
"""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = os.environ["STATEYARD_VERSION"]
NAME = f"stateyard-{VERSION}-windows"


class UnderWine(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="stateyard Größe 模型 ")))
        cls.environment = {**os.environ, "WINEPREFIX": str(cls.folder / "wine"), "WINEPATH": ""}
        for option in ("--wait", "--kill"):
            cls.addClassCleanup(subprocess.run, ["wineserver", option], env=cls.environment, check=False)

    def wine(self, *command, status=0, cwd=None):
        done = subprocess.run([ROOT / "packaging/windows/wine.sh", *command], cwd=cwd or self.folder, check=False,
                              env=self.environment, capture_output=True, stdin=subprocess.DEVNULL, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout


class Zip(UnderWine):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        shutil.unpack_archive(ROOT / f"build/{NAME}.zip", cls.folder)
        cls.bin = cls.folder / NAME / "bin"

    def setUp(self):
        self.game = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="mein Spiel ж ", dir=self.folder)))
        shutil.copytree(ROOT / "samples/dungeon", self.game / "Höhle")

    def stateyard(self, *arguments, status=0):
        return self.wine(self.bin / "stateyard.exe", *arguments, status=status, cwd=self.game)

    def git(self, *arguments):
        return subprocess.check_output(["git", "-c", "user.name=Test", "-c", "user.email=test@localhost", *arguments],
                                       cwd=self.game, text=True)

    def test_each_program_runs_and_has_an_icon_and_only_the_editor_has_no_console(self):
        for program, kind in (("stateyard", "CUI"), ("tower-defense", "CUI"), ("stateyard-editor", "GUI")):
            path = self.bin / f"{program}.exe"
            self.assertEqual(self.wine(path, "--version").decode().strip(), f"{program} {VERSION}")
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", path], text=True)
            self.assertRegex(headers, rf"Subsystem.*Windows {kind}")
            self.assertIn((ROOT / "app/desktop/stateyard.ico").read_bytes()[-200:], path.read_bytes())

    def test_the_samples_pass_and_the_editor_shows_one(self):
        self.assertIn(b" 0 failed", self.stateyard("test", f"Z:{self.bin.parent}/share/stateyard/samples"))
        self.wine(self.bin / "stateyard-editor.exe", "Höhle\\dungeon.machine.json", "--screenshot", "Bild ж.png",
                  cwd=self.game)
        self.assertGreater((self.game / "Bild ж.png").stat().st_size, 50_000)
        self.assertIn(b"Kamandaka", self.wine(self.bin / "tower-defense.exe", "study", "--seeds", "1", "--json"))

    def test_results_are_the_same_bytes_as_on_linux(self):
        level = "Höhle/dungeon.machine.json"
        commands = [["run", level, "Höhle/dungeon.walkthrough.scenario"], ["check", level]]
        commands += [["export", level, "-o", "-", "--format", form] for form in ("cpp", "gdscript", "scxml")]
        commands.append(["layout", "Höhle/combat.machine.json", "-o", "-", "--format", "machine"])
        for command in commands:
            with self.subTest(command=command):
                on_linux = subprocess.check_output([os.environ["STATEYARD_CLI"], *command], cwd=self.game)
                self.assertEqual(self.stateyard(*command).decode(), on_linux.decode())

    def test_a_picture_on_standard_output_is_whole_and_a_star_names_many_files(self):
        picture = self.stateyard("export", "Höhle/door.machine.json", "-o", "-", "--format", "png")
        self.assertEqual(picture[:8], b"\x89PNG\r\n\x1a\n")
        self.assertIn(b" 0 failed", self.stateyard("test", "Höhle/g*.machine.json"))

    def test_a_checkout_with_crlf_passes_and_equals_its_last_commit(self):
        self.stateyard("check", "Höhle/door.machine.json", "--cover")
        self.stateyard("export", "Höhle/door.machine.json", "-o", "door.scxml")
        self.git("init", "--quiet")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=First")
        shutil.rmtree(self.game / "Höhle")
        (self.game / "door.scxml").unlink()
        self.git("-c", "core.autocrlf=true", "checkout", ".")
        door = self.game / "Höhle/door.machine.json"
        self.assertIn(b"\r\n", door.read_bytes())

        self.assertIn(b" 0 failed", self.stateyard("test", "Höhle"))
        self.stateyard("export", "Höhle/door.machine.json", "-o", "door.scxml")
        self.stateyard("check", "Höhle/door.machine.json", "--saves-from", "git:HEAD")
        self.stateyard("git-setup", "Höhle")
        self.assertIn(f"{NAME}/bin/stateyard.exe' merge", self.git("config", "merge.stateyard.driver"))

    def test_a_c_game_links_the_library(self):
        package = self.bin.parent
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", ROOT / "samples/embed/npc.c", f"-I{package}/include",
                        f"-L{package}/lib", "-lstateyard_c", "-o", self.game / "npc.exe"], check=True)
        for needed in (self.bin / "stateyard_c.dll", ROOT / "samples/embed/npc.machine.json"):
            shutil.copy(needed, self.game)
        self.assertIn(b"Health: 70", self.wine("npc.exe", cwd=self.game))

    def test_the_packages_for_engines_are_there(self):
        self.assertCountEqual([path.name for path in (self.bin.parent / "engines").iterdir()], [
            f"stateyard-godot-{VERSION}.zip", f"stateyard-unity-{VERSION}.tgz", f"stateyard-web-{VERSION}.tgz"])

    def test_the_licences_of_qt_and_of_the_fonts_are_there(self):
        licences = self.bin.parent / "licences"
        self.assertRegex((licences / "qt6-base.txt").read_text(), r"source package qt6-base \(6\.")
        self.assertIn("LESSER GENERAL", (licences / "common-licenses/LGPL-3.txt").read_text())
        self.assertIn("Open Font License", (licences / "inter.txt").read_text())


class Installer(UnderWine):
    def path_variable(self):
        self.wine("reg", "export", r"HKCU\Environment", "environment.reg", "/y")
        text = (self.folder / "environment.reg").read_text(encoding="utf-16").replace("\\\n  ", "")
        return bytes.fromhex(re.search(r'"Path"=hex\(2\):(.*)', text, re.I)[1].replace(",", "")).decode("utf-16")[:-1]

    def install(self, path_before):
        self.wine("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path_before, "/f")
        self.wine(ROOT / f"build/{NAME}-setup.exe", "/S")
        return next((self.folder / "wine/drive_c/users").glob("*/AppData/Local/Programs/Stateyard"))

    def uninstall(self, home):
        # From a copy, as it does by itself, but so that the test can wait for it.
        copy = shutil.copy(home / "uninstall.exe", self.folder)
        self.wine(copy, "/S", "_?=C:\\" + "\\".join(home.relative_to(self.folder / "wine/drive_c").parts))

    def test_it_installs_twice_and_removes_only_what_it_brought(self):
        before = r"%USERPROFILE%\tools;C:\Program Files\ж"
        home = self.install(before)
        own = home / "share/stateyard/samples/dungeon/mine.machine.json"
        changed = own.with_name("door.machine.json")
        for file in (own, changed):
            file.write_text("{}")
        self.wine(ROOT / f"build/{NAME}-setup.exe", "/S")
        self.assertRegex(self.path_variable(), rf"^{re.escape(before)};C:[^;]*Stateyard\\bin$")
        self.assertIn(VERSION.encode(), self.wine(home / "bin/stateyard.exe", "--version"))
        self.assertEqual(len(list(self.folder.glob("wine/drive_c/**/Stateyard.lnk"))), 1)

        self.uninstall(home)
        self.assertEqual({path: path.read_text() for path in home.rglob("*") if path.is_file()},
                         {own: "{}", changed: "{}"})
        self.assertEqual(list(self.folder.glob("wine/drive_c/**/Stateyard.lnk")), [])
        self.assertEqual(self.path_variable(), before)
        shutil.rmtree(home)

    def test_an_installation_in_another_folder_takes_the_place_of_the_first(self):
        first = self.install(r"C:\tools")
        self.wine(ROOT / f"build/{NAME}-setup.exe", "/S", r"/D=C:\second")
        self.assertFalse(first.exists())
        self.assertEqual(self.path_variable(), r"C:\tools;C:\second\bin")
        self.uninstall(self.folder / "wine/drive_c/second")

    def test_nothing_is_changed_while_a_program_is_running(self):
        home = self.install(r"C:\tools")
        machine = ROOT / "samples/light-switch/light-switch.machine.json"
        with subprocess.Popen([ROOT / "packaging/windows/wine.sh", home / "bin/stateyard.exe", "run", machine],
                              env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as running:
            # More than a pipe holds, so the program has started when this returns.
            running.stdin.write(b"# a comment\n" * 20_000)
            self.wine(ROOT / f"build/{NAME}-setup.exe", "/S", status=2)
            self.assertTrue((home / "include").exists())
        self.uninstall(home)

    def test_a_path_that_is_too_long_for_the_installer_is_kept(self):
        before = ";".join(rf"C:\tool number {number}" for number in range(500))
        home = self.install(before)
        self.assertEqual(self.path_variable(), before)
        self.uninstall(home)
        self.assertEqual(self.path_variable(), before)
        self.assertFalse(home.exists())


if __name__ == "__main__":
    unittest.main()
