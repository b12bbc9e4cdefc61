@tool
extends RefCounted
## Runs Stateyard's command line. Only the Godot editor and the live link do that; an exported game does not.

## The path of the program. The plug-in sets it from the editor settings, and a game that the editor runs inherits it.
const PATH_VARIABLE: String = "STATEYARD_CLI"

## The generated script; empty if there were errors.
var code: String = ""
## Errors and notes, one to a line.
var messages: PackedStringArray = []
## The paths of the machines that it uses, even if they are missing or have errors.
var used_files: PackedStringArray = []
var has_run: bool = true


static func program() -> String:
	var given: String = OS.get_environment(PATH_VARIABLE)
	return given if given != "" else "stateyard"


## With texts, which are by path from the machine's folder, no machine file is read from the disk.
func generate(machine_path: String, texts: Dictionary = {}) -> void:
	var folder: DirAccess = DirAccess.create_temp("stateyard")
	var output: String = folder.get_current_dir().path_join("machine.gd")
	var input: String = ProjectSettings.globalize_path(machine_path)
	var arguments: PackedStringArray = ["export", input, "--adapter", "-o", output, "--list-uses", output + ".txt"]
	if not texts.is_empty():
		arguments.append_array(["--texts", output + ".json"])
		FileAccess.open(arguments[-1], FileAccess.WRITE).store_string(JSON.stringify(texts))
	var printed: String = _run(arguments).replace(output, input).replace(ProjectSettings.globalize_path("res://"), "res://")
	messages = printed.replace("\r", "").split("\n", false)
	if FileAccess.file_exists(output + ".txt"):
		used_files = FileAccess.get_file_as_string(output + ".txt").split("\n", false)
	if FileAccess.file_exists(output):
		code = FileAccess.get_file_as_string(output)
	elif not printed.contains(machine_path.get_file()):
		has_run = false
		messages = [("%s: error: the program '%s' could not be run. Install Stateyard, or give the program's path in "
				+ "Editor Settings > Stateyard > General > Program.") % [machine_path, program()]]


# Not OS.execute, which hands the arguments to a shell.
static func _run(arguments: PackedStringArray) -> String:
	var process: Dictionary = OS.execute_with_pipe(program(), arguments)
	if process.is_empty():
		return ""
	var errors: FileAccess = process["stderr"]
	var printed: PackedByteArray = []
	var more: PackedByteArray = errors.get_buffer(4096)
	while not more.is_empty():
		printed.append_array(more)
		more = errors.get_buffer(4096)
	while OS.is_process_running(process["pid"]):
		OS.delay_msec(1)
	return printed.get_string_from_utf8()
