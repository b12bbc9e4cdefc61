@tool
extends EditorExportPlugin
## Leaves the machine files, which only the live link needs, and the designer's notes out of a release.

const Machine = preload("../stateyard_machine.gd")

var _is_debug: bool = false


func _get_name() -> String:
	return "Stateyard"


func _export_begin(_features: PackedStringArray, is_debug: bool, _path: String, _flags: int) -> void:
	_is_debug = is_debug


func _begin_customize_resources(_platform: EditorExportPlatform, _features: PackedStringArray) -> bool:
	return not _is_debug


func _get_customization_configuration_hash() -> int:
	return 1


func _customize_resource(resource: Resource, _path: String) -> Resource:
	if resource is not Machine or (resource as Machine).code == null:
		return null
	var source: String = (resource as Machine).code.source_code
	source = RegEx.create_from_string(r"(?m)^\t*#.*\n").sub(source, "", true)
	source = RegEx.create_from_string(r"(?m)^(const _SOURCE_TEXT: String = ).*").sub(source, '$1""')
	source = RegEx.create_from_string(r"(?ms)^(const _USED_TEXTS: Array\[String\] = ).*?\]$").sub(source, "$1[]")
	var released: Machine = Machine.new()
	released.compile(source)
	return released
