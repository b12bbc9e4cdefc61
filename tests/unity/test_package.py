"""Unpacks the Unity package, and runs all of it that needs no Unity on .NET."""
import json
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from packages import CLI, ROOT, VERSION, PackageTest  # noqa: E402

HERE = Path(__file__).resolve().parent
DOTNET = ROOT / "tests/tools/dotnet.sh"


class Package(PackageTest):
    def setUp(self):
        super().setUp()
        self.unpack("stateyard-unity-{}.tgz", self.folder)
        self.package = self.folder / "package"

    def test_every_file_and_folder_has_a_meta_file_with_an_id_of_its_own(self):
        self.assertEqual(json.loads((self.package / "package.json").read_text())["version"], VERSION)
        assets = [path for path in self.package.rglob("*") if path.suffix != ".meta"]
        self.assertIn(self.package / "Runtime/Core", assets)
        self.assertEqual(len({Path(f"{path}.meta").read_text().splitlines()[1] for path in assets}), len(assets))

    def test_the_runner_and_the_generator_pass_their_checks(self):
        source = shutil.copytree(HERE, self.folder / "source")
        self.call(CLI, "export", ROOT / "tests/tools/sentry.machine.json", "--adapter", "-o", source / "Core/Sentry.cs")
        # With DEBUG it has the live link, as in Unity's editor.
        for configuration in ("Debug", "Release"):
            output = self.folder / configuration
            self.call(DOTNET, "build", source / "Checks", "--disable-build-servers", "--configuration", configuration,
                      "--output", output, f"-property:Package={self.package}")
            shutil.rmtree(self.project)
            self.project.mkdir()
            self.assertEqual(self.call(DOTNET, output / "Checks.dll", CLI, STATEYARD_LINK_HOME=str(self.folder)),
                             "passed\n")


if __name__ == "__main__":
    unittest.main()
