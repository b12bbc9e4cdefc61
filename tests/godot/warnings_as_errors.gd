# Turns each warning that Godot gives by default into an error, in the current project and in its add-ons. So does a
# declaration without a type.
extends SceneTree


func _initialize() -> void:
	const PREFIX: String = "debug/gdscript/warnings/"
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with(PREFIX) and is_same(ProjectSettings.get_setting(setting.name), 1):
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.set_setting(PREFIX + "untyped_declaration", 2)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {"res://addons": 1})
	quit(ProjectSettings.save())
