@tool
@icon("icon.svg")
class_name StateyardNode
extends Node
## Runs a state machine that was drawn in Stateyard.

## A state was entered, after its entry code. The state is given as its path.
signal entered(state: String)
## A state is being left, after its exit code.
signal exited(state: String)
## The machine's code called emit().
signal emitted(event: String, fields: Dictionary)
## A run-time error, with the keys message, kind, place and subject. If nothing is connected, it is printed.
signal faulted(fault: Dictionary)
## After a restore or a live edit, which run no entry code: for each active state, parents first.
signal restored(state: String)

enum UpdateMode { IDLE, PHYSICS, MANUAL }
## IGNORED: no transition was taken. QUEUED: the call came from a callback, in the middle of another call.
enum Outcome { IGNORED, TAKEN, QUEUED, FAULTED }

const InspectorValues = preload("inspector_values.gd")
const LiveLink = preload("link/live_link.gd")

## A [code].machine.json[/code] file. Setting it while the game runs begins a new instance.
@export var machine: StateyardMachine:
	set = _set_machine
## The node whose methods are the machine's functions. By default it is the parent.
@export var host: Node:
	set(node):
		host = node
		_follow_host()
## When time passes for the machine. With Manual, call [method update] yourself.
@export var update_mode: UpdateMode = UpdateMode.IDLE:
	set(mode):
		update_mode = mode
		_choose_processing()
## Starts the machine as soon as the host is ready.
@export var autostart: bool = true
## With -1, each instance draws other random numbers.
@export var random_seed: int = -1
## The constants and initial values that differ from the machine's.
@export_storage var values: Dictionary = {}

## The generated class, with typed methods such as [code]send_hit(3)[/code]. A live edit replaces it.
var instance: RefCounted:
	get:
		if _instance == null and not _has_failed and not Engine.is_editor_hint():
			_create_instance()
		return _instance

var _instance: RefCounted
var _has_failed: bool = false
var _inspector: InspectorValues


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		_follow_host()


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		LiveLink.add(self)


func _exit_tree() -> void:
	LiveLink.remove(self)


func _ready() -> void:
	_choose_processing()
	if Engine.is_editor_hint() or not autostart:
		return
	# Entry code calls the host, whose @onready variables must have their values by then.
	if _host().is_node_ready():
		start()
	else:
		_host().ready.connect(start, CONNECT_ONE_SHOT)


func _process(delta: float) -> void:
	if _instance != null and _instance.is_started():
		_instance.update(delta)


func _physics_process(delta: float) -> void:
	_process(delta)


## Enters the initial states. It fails if the host lacks a method, and then lists all that it lacks.
func start() -> Outcome:
	return instance.start() if instance != null else Outcome.FAULTED


func send(event: String, fields: Dictionary = {}) -> Outcome:
	if autostart and instance != null and not _instance.is_started():
		start()
	return instance.send(event, fields) if instance != null else Outcome.FAULTED


## Lets time pass. The node calls it by itself unless [member update_mode] is Manual.
func update(seconds: float) -> Outcome:
	return instance.update(seconds) if instance != null else Outcome.FAULTED


func get_variable(variable: String) -> Variant:
	return instance.get_variable(variable) if instance != null else null


## False if the value is not allowed, or if it is a constant and the machine has started.
func set_variable(variable: String, value: Variant) -> bool:
	return instance != null and instance.set_variable(variable, value)


## Give the state's path, or an end of its path that no other state has.
func is_active(state: String) -> bool:
	return instance != null and instance.is_active(state)


func active_leaves() -> PackedStringArray:
	return instance.active_leaves() if instance != null else PackedStringArray()


func is_finished() -> bool:
	return instance != null and instance.is_finished()


func seed(number: int) -> void:
	if instance != null:
		instance.seed(number)


func save() -> PackedByteArray:
	return instance.save() if instance != null else PackedByteArray()


## The result's "error" is empty if the save was taken. Its "changes" are what no longer fits an edited machine.
func restore(bytes: PackedByteArray) -> Dictionary:
	return instance.restore(bytes) if instance != null else {"error": "the node has no machine that runs", "changes": []}


## For the live link: an instance of another version, which has this one's save. Nothing changes before [method adopt].
func prepare_upgrade(version: StateyardMachine) -> Dictionary:
	var fresh: RefCounted = version.instantiate(_host())
	fresh.seed(randi())
	var result: Dictionary = {"instance": fresh}
	instance.adapter_hand_over(fresh)
	# The game hears of the restore only if all nodes take the new version.
	fresh.set_block_signals(true)
	result.merge(fresh.restore(save()))
	fresh.set_block_signals(false)
	return result


func adopt(fresh: RefCounted) -> void:
	_instance = fresh


# A node without a parent has none of the methods, so a start reports them.
func _host() -> Node:
	return host if host != null else get_parent() if get_parent() != null else self


func _follow_host() -> void:
	if _instance != null:
		_instance.attach(_host())


func _create_instance() -> void:
	var fresh: RefCounted = machine.instantiate(_host()) if machine != null else null
	_has_failed = fresh == null
	if machine == null:
		push_error("The node '%s' has no machine. Choose one in the inspector." % name)
	if _has_failed:
		return
	_instance = fresh
	fresh.entered.connect(entered.emit)
	fresh.exited.connect(exited.emit)
	fresh.emitted.connect(emitted.emit)
	fresh.restored.connect(restored.emit)
	fresh.faulted.connect(_report)
	fresh.seed(randi() if random_seed == -1 else random_seed)
	for variable: Dictionary in machine.variables:
		if values.has(variable["identity"]):
			fresh.set_variable(variable["name"], values[variable["identity"]])


func _report(fault: Dictionary) -> void:
	if faulted.has_connections():
		faulted.emit(fault)
	else:
		push_error("%s: %s" % [str(get_path()) if is_inside_tree() else str(name), fault["message"]])


func _choose_processing() -> void:
	set_process(update_mode == UpdateMode.IDLE and not Engine.is_editor_hint())
	set_physics_process(update_mode == UpdateMode.PHYSICS and not Engine.is_editor_hint())


func _set_machine(other: StateyardMachine) -> void:
	if machine != null and machine.changed.is_connected(_show_machine):
		machine.changed.disconnect(_show_machine)
	machine = other
	_instance = null
	_has_failed = false
	if machine != null and Engine.is_editor_hint():
		machine.changed.connect(_show_machine)
	_show_machine()
	if is_inside_tree() and is_node_ready() and not Engine.is_editor_hint():
		LiveLink.add(self)
		_ready()


func _show_machine() -> void:
	_inspector = null
	notify_property_list_changed()
	update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	return machine.errors if machine != null else PackedStringArray(["Choose a .machine.json file for Machine."])


func _inspector_values() -> InspectorValues:
	if _inspector == null:
		_inspector = InspectorValues.new(machine)
	return _inspector


func _is_value(property: String) -> bool:
	return property.contains("/") and _inspector_values().has(property)


func _get_property_list() -> Array[Dictionary]:
	return _inspector_values().properties


func _get(property: StringName) -> Variant:
	return _inspector.read(values, property) if _is_value(property) else null


func _set(property: StringName, value: Variant) -> bool:
	if _is_value(property):
		values = _inspector.written(values, property, value)
	return _is_value(property)


func _property_can_revert(property: StringName) -> bool:
	return _is_value(property)


func _property_get_revert(property: StringName) -> Variant:
	return _inspector.default_of(property) if _is_value(property) else null
