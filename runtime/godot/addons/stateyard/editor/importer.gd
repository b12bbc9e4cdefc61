@tool
extends EditorImportPlugin
## Turns a .machine.json file into a StateyardMachine.

const CommandLine = preload("../command_line.gd")
const Machine = preload("../stateyard_machine.gd")


func _get_importer_name() -> String:
	return "stateyard.machine"


func _get_visible_name() -> String:
	return "Stateyard machine"


func _get_recognized_extensions() -> PackedStringArray:
	return ["machine.json"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _can_import_threaded() -> bool:
	return false


# A machine with errors is imported too, so that the scenes that use it still open and keep their values.
func _import(source: String, save_path: String, _options: Dictionary, _variants: Array[String], _files: Array[String]) -> Error:
	var command: CommandLine = CommandLine.new()
	command.generate(source)
	var machine: Machine = Machine.new()
	if command.code != "":
		machine.compile(command.code)
	else:
		machine.errors = command.messages
	for message: String in command.messages:
		if command.code == "":
			push_error(message)
		else:
			print(message)
	var record: Array = [_hashes_of(command.used_files), "" if command.has_run else _attempt()]
	FileAccess.open(_record_of(source), FileAccess.WRITE).store_var(record)
	return ResourceSaver.save(machine, save_path + "." + _get_save_extension())


## Whether it is older than the plug-in, a machine that it uses has changed, or the program may be there now.
static func is_outdated(source: String) -> bool:
	if not FileAccess.file_exists(_record_of(source)):
		return not FileAccess.file_exists(source + ".import")
	var record: Array = FileAccess.open(_record_of(source), FileAccess.READ).get_var()
	return record[0] != _hashes_of(record[0].keys()) or record[1] not in ["", _attempt()]


# A program that could not be run is tried again when the setting changes, or when Godot is next started.
static func _attempt() -> String:
	return "%d %s" % [OS.get_process_id(), CommandLine.program()]


static func _record_of(source: String) -> String:
	return EditorInterface.get_editor_paths().get_project_settings_dir().path_join("stateyard-" + source.md5_text())


static func _hashes_of(paths: PackedStringArray) -> Dictionary:
	var hashes: Dictionary = {}
	for path: String in paths:
		hashes[path] = FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
	return hashes
