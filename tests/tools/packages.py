"""What the tests of the packages for Godot and Unity share. ctest sets STATEYARD_CLI and STATEYARD_VERSION."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = os.environ["STATEYARD_CLI"]
VERSION = os.environ["STATEYARD_VERSION"]


def code_in_guide(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


class PackageTest(unittest.TestCase):
    """A new project, in a folder whose name a shell would stumble over."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stateyard")))
        self.project = self.folder / "my gäme $1"
        self.project.mkdir()
        self.call(ROOT / "runtime/package.py", self.folder)

    def unpack(self, name, where):
        shutil.unpack_archive(self.folder / name.format(VERSION), where)

    def call(self, *command, **environment):
        done = subprocess.run(command, cwd=self.project, env=os.environ | environment, text=True, check=False,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=200)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def write(self, name, text):
        (self.project / name).parent.mkdir(parents=True, exist_ok=True)
        (self.project / name).write_text(text)

    def edit(self, name, old, new):
        text = (self.project / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))
