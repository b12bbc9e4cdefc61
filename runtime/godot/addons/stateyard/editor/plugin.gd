@tool
extends EditorPlugin
## Imports machines, imports them again when a machine that they use changes, and opens them in Stateyard.

const CommandLine = preload("../command_line.gd")
const Exporter = preload("exporter.gd")
const Importer = preload("importer.gd")
const LiveLink = preload("../link/live_link.gd")
const Machine = preload("../stateyard_machine.gd")
const PROGRAM_SETTING: String = "stateyard/general/program"

var _importer: Importer = Importer.new()
var _exporter: Exporter = Exporter.new()
var _is_import_due: bool = false
var _editors: Dictionary = {} # the process that each file was opened in


func _enter_tree() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(PROGRAM_SETTING):
		settings.set_setting(PROGRAM_SETTING, "")
	settings.set_initial_value(PROGRAM_SETTING, "", false)
	settings.add_property_info({"name": PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})
	settings.settings_changed.connect(_choose_program)
	settings.settings_changed.connect(_import_soon)
	_choose_program()
	if not ProjectSettings.has_setting(LiveLink.SETTING):
		ProjectSettings.set_setting(LiveLink.SETTING, true)
	ProjectSettings.set_initial_value(LiveLink.SETTING, true)
	ProjectSettings.set_as_basic(LiveLink.SETTING, true)
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_on_reimported)
	EditorInterface.get_resource_filesystem().sources_changed.connect(_import_soon.unbind(1))
	_import_soon()


func _exit_tree() -> void:
	remove_import_plugin(_importer)
	remove_export_plugin(_exporter)


func _choose_program() -> void:
	var program: String = EditorInterface.get_editor_settings().get_setting(PROGRAM_SETTING)
	if program != "":
		OS.set_environment(CommandLine.PATH_VARIABLE, program)


func _handles(object: Object) -> bool:
	return object is Machine


# Godot also comes here when the inspector shows the resource for another reason than a double-click.
func _edit(object: Object) -> void:
	var focused: Control = get_viewport().gui_get_focus_owner()
	if object == null or focused == null or not EditorInterface.get_file_system_dock().is_ancestor_of(focused):
		return
	var path: String = ProjectSettings.globalize_path((object as Machine).resource_path)
	if _editors.get(path, -1) > 0 and OS.is_process_running(_editors[path]):
		print("%s is already open in Stateyard." % path.get_file())
		return
	var program: String = CommandLine.program()
	var editor: String = program.get_base_dir().path_join(program.get_file().replace("stateyard", "stateyard-editor"))
	_editors[path] = OS.create_process(editor, [path])
	if _editors[path] < 0:
		push_error("The program '%s' could not be run. Check Editor Settings > Stateyard > General > Program." % editor)


func _on_reimported(paths: PackedStringArray) -> void:
	for path: String in paths:
		if path.ends_with(".machine.json") and ResourceLoader.has_cached(path):
			ResourceLoader.get_cached_ref(path).emit_changed.call_deferred()
	_import_soon()


# An import shows its progress, which Godot does not allow in a deferred call. Without a window it shows none, and
# may quit before the next frame.
func _import_soon() -> void:
	if DisplayServer.get_name() == "headless":
		_import_outdated.call_deferred()
		return
	if _is_import_due:
		return
	_is_import_due = true
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	_import_outdated()
	_is_import_due = false


# Godot itself notices only a change to the file that it imports.
func _import_outdated() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	var outdated: PackedStringArray = Array(_machines_in(files.get_filesystem())).filter(Importer.is_outdated)
	if not outdated.is_empty():
		files.reimport_files(outdated)


func _machines_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: int in folder.get_file_count():
		if folder.get_file(file).ends_with(".machine.json"):
			paths.append(folder.get_file_path(file))
	for inner: int in folder.get_subdir_count():
		paths.append_array(_machines_in(folder.get_subdir(inner)))
	return paths
