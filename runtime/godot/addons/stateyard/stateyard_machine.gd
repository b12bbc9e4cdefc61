@tool
@icon("icon.svg")
class_name StateyardMachine
extends Resource
## An imported [code].machine.json[/code] file. Give it to a [StateyardNode], or call [method instantiate].

## The generated class. It is null if the machine has errors.
@export_storage var code: GDScript
@export_storage var errors: PackedStringArray = []
## What the inspector shows of each variable.
@export_storage var variables: Array[Dictionary] = []


## An instance without a node, for a game that has thousands. Null if the machine has errors.
func instantiate(host: Object = null) -> RefCounted:
	if code == null:
		push_error("%s cannot run, because it has errors:\n%s" % [resource_path, "\n".join(errors)])
		return null
	return code.new(host)


## Takes the script that the command line generated.
func compile(source: String) -> void:
	code = _script_of(source)
	# The editor runs no other script than a tool.
	var sample: RefCounted = (_script_of("@tool\n" + source) if Engine.is_editor_hint() else code).new()
	variables = sample.adapter_properties()


static func _script_of(source: String) -> GDScript:
	var script: GDScript = GDScript.new()
	script.source_code = source
	script.reload()
	return script
