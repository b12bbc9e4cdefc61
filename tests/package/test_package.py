"""Builds the Debian package, unpacks it elsewhere, and uses it. ctest sets STATEYARD_BUILD and STATEYARD_VERSION."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ("stateyard", "stateyard-editor", "tower-defense")


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="stateyard package é ")))
        config = Path(os.environ["STATEYARD_BUILD"]) / "CPackConfig.cmake"
        subprocess.run(["cpack", "--config", config, "-B", cls.folder], check=True)
        cls.deb = next(cls.folder.glob("*.deb"))
        subprocess.run(["dpkg-deb", "--extract", cls.deb, cls.folder / "root"], check=True)
        cls.usr = cls.folder / "root/usr"
        cls.shipped = cls.usr / "share/stateyard"

    def call(self, program, *arguments, **environment):
        done = subprocess.run([self.usr / "bin" / program, *arguments], cwd=self.folder, capture_output=True, text=True,
                              env={"HOME": str(self.folder), "LANG": "C.UTF-8", **environment}, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    @unittest.skipIf("STATEYARD_SANITIZED" in os.environ, "AddressSanitizer records the path of each source file")
    def test_no_file_names_the_checkout(self):
        files = [path for path in self.usr.rglob("*") if path.is_file()]
        self.assertEqual([path for path in files if bytes(ROOT) + b"/" in path.read_bytes()], [])

    def test_help_and_version_need_no_display(self):
        for program in PROGRAMS:
            self.assertEqual(self.call(program, "--version"), f"{program} {os.environ['STATEYARD_VERSION']}\n")
            self.assertRegex(self.call(program, "--help"), rf"Usage: .*{program} ")

    def test_the_command_line_needs_no_widgets(self):
        libraries = subprocess.check_output(["ldd", self.usr / "bin/stateyard"], text=True)
        self.assertIn("libQt6Gui", libraries)
        self.assertNotIn("libQt6Widgets", libraries)

    def test_a_sample_opens_plays_and_exports(self):
        sample = self.shipped / "samples/keypad-lock/keypad-lock.machine.json"
        self.call("stateyard-editor", sample, "--screenshot", "window.png", QT_QPA_PLATFORM="offscreen")
        self.assertGreater((self.folder / "window.png").stat().st_size, 50_000)
        self.assertIn(" 0 failed", self.call("stateyard", "test", self.shipped / "samples"))
        self.call("stateyard", "export", sample, "-o", "lock.svg")
        self.assertIn("Unlocked", (self.folder / "lock.svg").read_text())
        self.assertIn("Kamandaka", self.call("tower-defense", "study", "--seeds", "1", "--json"))

    def test_a_locale_with_decimal_commas_changes_no_result(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        mark = subprocess.run(["locale", "decimal_point"], env=german, capture_output=True, text=True, check=True)
        self.assertEqual(mark.stdout, ",\n")
        machine = self.shipped / "samples/tower-defense/tower-defense.machine.json"
        # Layout starts Qt, which takes up the locale.
        for form in ("machine", "scxml", "xstate", "cpp", "svg"):
            command = ("stateyard", "layout", machine, "-o", "-", "--format", form)
            self.assertEqual(self.call(*command, **german), self.call(*command))

    def test_the_desktop_can_start_it(self):
        entry = self.usr / "share/applications/stateyard-editor.desktop"
        subprocess.run(["desktop-file-validate", entry], check=True)
        icon = re.search(r"^Icon=(.*)", entry.read_text(), re.M)[1]
        self.assertTrue((self.usr / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file())
        depends = subprocess.check_output(["dpkg-deb", "--field", self.deb, "Depends"], text=True)
        self.assertRegex(depends, "libqt6widgets6")

    def test_the_notices_of_what_is_compiled_in_come_along(self):
        self.assertIn("Niels Lohmann", (self.usr / "share/doc/stateyard/copyright.nlohmann-json3-dev").read_text())
        self.assertIn("MIT License", (self.usr / "share/doc/stateyard/copyright").read_text())

    def test_every_link_of_the_manual_leads_somewhere(self):
        links = [(page, link) for page in self.shipped.rglob("*.md")
                 for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", page.read_text())]
        self.assertGreater(len(links), 100)
        for page, link in links:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            self.assertTrue(target.exists(), f"{page.name}: {link}")
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                anchors = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
                self.assertIn(anchor, anchors, page.name)


if __name__ == "__main__":
    unittest.main()
