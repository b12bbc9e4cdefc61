# Carries out the commands of ../runtime_player.h on the scripts of the current project, and writes trace.txt.
extends SceneTree

enum Verb { RENEW, SEED, START, SEND, SEND_BY_ID, UPDATE, SET, ANSWER, RESTORE, KEEP, ROLL_BACK, SHOW }

const FAULT_KINDS: Dictionary = {
	"Overflow": 1, "DivisionByZero": 2, "NoRealPower": 3, "EmptyRandomRange": 4, "OutOfRange": 5, "StringTooLong": 6,
	"PeriodNotPositive": 7, "MissingField": 8, "RaisedQueueFull": 9, "SentQueueFull": 10, "TooManyDelayedEvents": 11,
	"EndlessLoop": 12, "BadIndex": 13, "ListFull": 14, "ListEmpty": 15, "NegativeWeight": 16, "WrongValue": 128,
	"NegativeTime": 130, "NotStarted": 131, "InCallback": 133, "ConstantWritten": 135,
}

var words: PackedStringArray = FileAccess.get_file_as_string("commands.txt").replace("\n", " ").split(" ", false)
var next_word: int = 0
var output: FileAccess = FileAccess.open("trace.txt", FileAccess.WRITE)
var generated: GDScript
var description: Dictionary
var host: RefCounted
var machine: RefCounted
var kept: RefCounted
var waiting: Array[Dictionary]
var given: Dictionary
var calls: int
var turn: int # typed members and those by name take turns


func _initialize() -> void:
	quit()
	var descriptions: Array = JSON.parse_string(FileAccess.get_file_as_string("machines.json"))
	for number: int in descriptions.size():
		output.store_line("machine %d" % number)
		generated = load("res://machine%d.gd" % number)
		if not generated.can_instantiate():
			return
		description = descriptions[number]
		host = make_host()
		waiting = []
		given = {"whole": 0, "real": 0.0, "bytes": PackedByteArray()}
		calls = 0
		renew()
		kept = machine.take_snapshot()
		for _command: int in int(word()):
			var command: Dictionary = next_command()
			if command.is_from_callback:
				waiting.append(command)
			else:
				perform(command)
	output.close()


func word() -> String:
	next_word += 1
	return words[next_word - 1]


func next_value() -> Dictionary:
	var value: Dictionary = {"key": int(word()), "whole": int(word()), "bits": int(word()), "bytes": word().substr(1).hex_decode()}
	value.real = PackedInt64Array([value.bits]).to_byte_array().decode_double(0)
	return value


func next_command() -> Dictionary:
	var command: Dictionary = {"verb": int(word()), "is_from_callback": word() == "1", "value": next_value(), "fields": []}
	for _field: int in int(word()):
		command.fields.append(next_value())
	return command


# With a method for each function, which takes any arguments.
func make_host() -> RefCounted:
	var script: GDScript = GDScript.new()
	script.source_code = "var player_: Object\n"
	for number: int in description.functions.size():
		script.source_code += "func host_%d(...all: Array) -> Variant:\n\treturn player_.called(%d, all)\n" % [number, number]
	script.reload()
	var made: RefCounted = script.new()
	made.player_ = self
	return made


func renew() -> void:
	machine = generated.new()
	for number: int in description.functions.size():
		machine.bind(description.functions[number].name, Callable(host, "host_%d" % number))
	machine.logged.connect(func(line: String) -> void: note("log " + line))
	machine.faulted.connect(func(fault: Dictionary) -> void:
		note("fault %d at %s of %s" % [FAULT_KINDS[fault.kind], fault.place, "" if fault.kind == "EndlessLoop" else fault.subject]))


func note(line: String) -> void:
	output.store_line(line)
	meddle()


func meddle() -> void:
	if not waiting.is_empty():
		perform(waiting.pop_front())


func called(number: int, arguments: Array) -> Variant:
	var declared: Dictionary = description.functions[number]
	output.store_string("call %d" % number)
	meddle()
	for at: int in arguments.size():
		show(declared.parameters[at], arguments[at])
	output.store_line("")
	calls += 1
	return null if declared.result == null else value_as(declared.result, given.merged({"whole": given.whole ^ (calls % 2)}, true))


func choice_of(choices: Array, value: Dictionary) -> String:
	return choices[value.whole & 127] if value.whole & 127 < choices.size() else "no such value"


func value_as(cell: Dictionary, value: Dictionary) -> Variant:
	return {"bool": value.whole % 2 != 0, "int": value.whole, "float": value.real,
			"string": value.bytes.get_string_from_utf8(), "enum": choice_of(cell.choices, value)}[cell.kind]


func show(cell: Dictionary, value: Variant) -> void:
	output.store_string(" " + str(PackedFloat64Array([value]).to_byte_array().decode_s64(0) if cell.kind == "float" else value))


func is_by_name() -> bool:
	turn += 1
	return turn % 2 == 0


# Godot has some names already, and the generator then adds a number.
func typed(method: Dictionary, arguments: Array) -> Variant:
	var is_taken: bool = ClassDB.class_has_method("RefCounted", method.gd) or method.gd in ["get_variable", "set_variable"]
	return machine.callv(method.gd + "_2" if is_taken else method.gd, arguments)


func nearest(name: String) -> Dictionary:
	var best: Dictionary = description.events[0]
	for event: Dictionary in description.events:
		if event.name.length() > best.name.length() and (name == event.name or name.begins_with(event.name + ".")):
			best = event
	return best


func send(name: String, values: Array) -> int:
	var event: Dictionary = nearest(name)
	var fields: Dictionary = {}
	for at: int in values.size():
		fields[event.fields[at].name] = value_as(event.fields[at], values[at])
	if event.name != name or event.send.gd == "" or is_by_name():
		return machine.send(name, fields)
	return typed(event.send, fields.values())


func assign(value: Dictionary) -> bool:
	var cell: Dictionary = description.variables[value.key]
	if cell.collection == "":
		return machine.set_variable(cell.name, value_as(cell, value)) if is_by_name() else typed(cell["set"], [value_as(cell, value)])
	if cell.collection != "table" and value.bytes.get_string_from_utf8() == "sad":
		return machine.set_variable(cell.name, []) if is_by_name() else typed(cell["clear"], [])
	return typed(cell["set"], [value.whole if cell.collection == "list" else choice_of(cell["keys"], value), value_as(cell, value)])


func show_all() -> void:
	output.store_string("finished %d deadline %d in" % [int(machine.is_finished()), machine.nanoseconds_to_deadline()])
	for leaf: String in machine.active_leaves():
		output.store_string(" " + leaf)
	output.store_string("\nvariables")
	for cell: Dictionary in description.variables:
		var whole: Variant = machine.get_variable(cell.name)
		if cell.collection == "":
			show(cell, whole if is_by_name() else typed(cell["get"], []))
		for key: Variant in range(typed(cell.length, [])) if cell.collection == "list" else cell["keys"]:
			show(cell, (whole.has(key) if cell.collection == "set" else whole[key]) if is_by_name() else typed(cell["get"], [key]))
	var save: PackedByteArray = machine.save()
	output.store_line("\nsave x" + save.hex_encode())


func perform(command: Dictionary) -> void:
	var value: Dictionary = command.value
	var result: Variant = null
	match command.verb:
		Verb.RENEW: renew()
		Verb.SEED: machine.seed(value.bits)
		Verb.START: result = machine.start()
		Verb.SEND: result = send(value.bytes.get_string_from_utf8(), command.fields)
		Verb.SEND_BY_ID: result = machine.send(nearest(value.bytes.get_string_from_utf8()).name)
		Verb.UPDATE: result = machine.update(value.real)
		Verb.SET: result = assign(value)
		Verb.ANSWER: given = value
		Verb.ROLL_BACK: result = machine.roll_back(kept)
		Verb.SHOW: show_all()
		Verb.KEEP:
			var snapshot: RefCounted = machine.take_snapshot()
			kept = snapshot if snapshot != null else kept
			result = snapshot != null
		Verb.RESTORE:
			var restored: Dictionary = machine.restore(value.bytes)
			output.store_line("restored " + restored.error)
			for change: String in restored.changes:
				output.store_line("change " + change)
	if result != null:
		output.store_line("gave %d" % int(result))
