@tool
extends RefCounted
## Shows a machine's constants and initial values as properties of a node. The node stores only those that differ
## from the machine's, by the variable's identity, so that they follow a rename.

## The inspector rounds to this, and by default to 0.001.
const FLOAT_STEP: String = "0.000000001"

## By property name: the variable, and for a table also the key.
var _slots: Dictionary = {}
var properties: Array[Dictionary] = []


func _init(machine: StateyardMachine) -> void:
	if machine == null:
		return
	for is_constant: bool in [true, false]:
		for variable: Dictionary in machine.variables:
			if variable["is_constant"] != is_constant:
				continue
			var path: String = ("constants/" if is_constant else "initial_values/") + variable["name"]
			if variable["value"] is not Dictionary:
				_add(path, variable, null)
				continue
			for key: String in variable["value"]:
				_add(path + "/" + key, variable, key)


func has(property: String) -> bool:
	return _slots.has(property)


func default_of(property: String) -> Variant:
	var slot: Array = _slots[property]
	return slot[0]["value"] if slot[1] == null else slot[0]["value"][slot[1]]


func read(values: Dictionary, property: String) -> Variant:
	var slot: Array = _slots[property]
	var value: Variant = values.get(slot[0]["identity"])
	if slot[1] != null:
		value = value.get(slot[1]) if value is Dictionary else null
	value = default_of(property) if value == null else value
	return value.duplicate() if value is Array else value


## Gives a copy, since all instances of a scene share the dictionary.
func written(values: Dictionary, property: String, value: Variant) -> Dictionary:
	var slot: Array = _slots[property]
	var identity: String = slot[0]["identity"]
	var all: Dictionary = values.duplicate(true)
	var table: Dictionary = all[identity] if all.get(identity) is Dictionary else {}
	var holder: Dictionary = all if slot[1] == null else table
	var key: String = identity if slot[1] == null else slot[1]
	if value is Array:
		value = _fitted(value, slot[0])
	holder[key] = value
	if typeof(value) == typeof(default_of(property)) and value == default_of(property):
		holder.erase(key)
	if slot[1] != null:
		all[identity] = table
		if table.is_empty():
			all.erase(identity)
	return all


# The inspector's Add Element gives null, and knows of no capacity.
static func _fitted(items: Array, variable: Dictionary) -> Array:
	var blank: Variant = type_convert(clampf(0, variable["min"], variable["max"]), variable["type"])
	if variable["type"] == TYPE_STRING:
		blank = "" if variable["choices"].is_empty() else variable["choices"][0]
	return items.slice(0, variable["capacity"]).map(func(item: Variant) -> Variant: return blank if item == null else item)


func _add(path: String, variable: Dictionary, key: Variant) -> void:
	var property: Dictionary = {"name": path, "type": variable["type"], "usage": PROPERTY_USAGE_EDITOR,
			"hint": PROPERTY_HINT_NONE, "hint_string": ""}
	var is_bounded: bool = variable["max"] - variable["min"] < 1e9
	# Godot's list of choices has no way to hold a comma.
	if not variable["choices"].is_empty() and not "".join(variable["choices"]).contains(","):
		property.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(variable["choices"])}, true)
	elif variable["type"] == TYPE_FLOAT:
		var limits: String = "%s,%s,%s" % [variable["min"], variable["max"], FLOAT_STEP]
		property.merge({"hint": PROPERTY_HINT_RANGE,
				"hint_string": limits if is_bounded else "0,1,%s,or_less,or_greater,hide_control" % FLOAT_STEP}, true)
	elif variable["type"] == TYPE_INT and is_bounded:
		property.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": "%s,%s,1" % [variable["min"], variable["max"]]}, true)
	if variable["value"] is Array:
		var item: String = "%d/%d:%s" % [property["type"], property["hint"], property["hint_string"]]
		property.merge({"type": TYPE_ARRAY, "hint": PROPERTY_HINT_TYPE_STRING, "hint_string": item}, true)
	properties.append(property)
	_slots[path] = [variable, key]
