"""Installs the add-on from its zip in a new project, and uses it in real Godot."""
import json
import re
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from packages import ROOT, VERSION, PackageTest, code_in_guide  # noqa: E402

HERE = Path(__file__).resolve().parent
ENEMY_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://enemy.gd" id="1"]
[ext_resource type="Script" path="res://addons/stateyard/stateyard_node.gd" id="2"]
[ext_resource type="Resource" path="res://enemy.machine.json" id="3"]
[node name="Enemy" type="Sprite2D"]
script = ExtResource("1")
[node name="StateyardNode" type="Node" parent="."]
script = ExtResource("2")
machine = ExtResource("3")
"""
EXPORT_PRESET = """[preset.0]
name="Game"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
"""


class AddOn(PackageTest):
    def setUp(self):
        super().setUp()
        self.unpack("stateyard-godot-{}.zip", self.project)
        shutil.copy(ROOT / "runtime/godot/project.godot", self.project)
        self.edit("project.godot", 'run/main_scene="res://demo/demo.tscn"', "")
        shutil.copytree(HERE / "checks", self.project / "checks")

    def godot(self, *options, **environment):
        homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "STATEYARD_LINK_HOME"], str(self.folder))
        return self.call(ROOT / "tests/tools/godot.sh", "--headless", "--no-header", *options, **homes, **environment)

    def import_cleanly(self):
        self.assertEqual(re.findall("(?:ERROR|WARNING).*", self.godot("--import")), [])
        self.godot("--script", HERE / "warnings_as_errors.gd")

    def check(self, name, *options, **environment):
        printed = self.godot(*options, "--fixed-fps", "60", "--script", f"res://checks/{name}.gd", **environment)
        self.assertEqual(printed, "passed\n")

    def leaves_of(self, machine):
        return self.godot("--script", "checks/print_leaves.gd", "--", machine)

    def test_the_enemy_of_the_guide_walks_also_in_an_exported_game_without_the_program(self):
        self.assertIn(f'version="{VERSION}"', (self.project / "addons/stateyard/plugin.cfg").read_text())
        shutil.copy(ROOT / "docs/enemy.machine.json", self.project)
        self.write("enemy.gd", code_in_guide("godot.md", "gdscript"))
        self.write("enemy.tscn", ENEMY_SCENE)
        self.import_cleanly()
        self.check("guide")
        self.write("export_presets.cfg", EXPORT_PRESET)
        self.godot("--export-pack", "Game", self.folder / "game.pck")
        shutil.rmtree(self.project)
        self.project.mkdir()
        self.check("guide", "--main-pack", self.folder / "game.pck", STATEYARD_CLI="none")
        note = json.loads((ROOT / "docs/enemy.machine.json").read_text())["note"]
        self.assertNotIn(note[:30].encode(), (self.folder / "game.pck").read_bytes())

    def test_the_node_has_its_values_signals_and_methods(self):
        shutil.copy(ROOT / "tests/tools/sentry.machine.json", self.project)
        self.import_cleanly()
        self.check("node")

    def test_the_demo_can_be_won(self):
        shutil.copytree(ROOT / "runtime/godot/demo", self.project / "demo", ignore=shutil.ignore_patterns("*.import"))
        self.import_cleanly()
        self.check("demo")

    def test_a_machine_is_imported_again_when_one_that_it_uses_appears_changes_or_breaks(self):
        holder = {"stateyard": 1, "name": "Holder", "states": [{"name": "A", "use": "../parts/a part.machine.json"}]}
        self.write("level/holder.machine.json", json.dumps(holder, indent=2))
        self.write("data.json", "[1]")
        self.assertRegex(self.godot("--import"), r"ERROR: res://level/holder.machine.json:\d+: .*a part.machine.json")
        self.assertFalse((self.project / "data.json.import").exists())
        self.assertIn("cannot run, because it has errors", self.leaves_of("level/holder.machine.json"))

        part = "parts/a part.machine.json"
        self.write(part, '{"stateyard": 1, "name": "Part", "states": [{"name": "First"}]}')
        self.import_cleanly()
        self.assertEqual(self.leaves_of("level/holder.machine.json"), "A/First\n")
        self.edit(part, "First", "Zweiter Tür")
        self.import_cleanly()
        self.assertEqual(self.leaves_of("level/holder.machine.json"), "A/Zweiter Tür\n")
        self.edit(part, '"}]', '", "entry": "helth = 1"}]')
        self.assertRegex(self.godot("--import"), "ERROR: res://parts/a part.machine.json:1: .*'helth'")

    def test_a_machine_that_was_there_before_the_plug_in_is_imported(self):
        shutil.copy(ROOT / "docs/enemy.machine.json", self.project)
        self.edit("project.godot", "enabled=", "unused=")
        self.godot("--import")
        self.edit("project.godot", "unused=", "enabled=")
        self.import_cleanly()
        self.assertEqual(self.leaves_of("enemy.machine.json"), "Walking/Right\n")

    def test_a_missing_program_is_named_and_the_machine_is_imported_once_it_is_there(self):
        shutil.copy(ROOT / "docs/enemy.machine.json", self.project)
        self.assertIn("the program 'none' could not be run", self.godot("--import", STATEYARD_CLI="none"))
        self.import_cleanly()
        self.assertEqual(self.leaves_of("enemy.machine.json"), "Walking/Right\n")


if __name__ == "__main__":
    unittest.main()
