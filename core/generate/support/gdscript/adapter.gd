# What the Godot add-on needs of an instance. The manual's page on the link's protocol describes the bytes.

var _recorder: InputRecorder_ = null


func adapter_source() -> Dictionary:
	return {"name": _MACHINE_NAME, "text": _SOURCE_TEXT, "used_paths": _USED_PATHS, "used_texts": _USED_TEXTS}


# One for each variable, for the inspector.
func adapter_properties() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for cell: CellRow_ in _variable_rows:
		all.append({"name": cell.name, "identity": cell.identity, "is_constant": cell.is_constant,
				"min": cell.least, "max": cell.most, "capacity": cell.capacity,
				"choices": cell.keys if cell.collection == Kind_.Set else cell.choices,
				"type": TYPE_STRING if cell.collection == Kind_.Set else [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING][cell.kind],
				"value": get_variable(cell.name)})
	return all


# What the game has bound and connected goes on in a new version.
func adapter_hand_over(fresh: RefCounted) -> void:
	for function: String in _bound:
		if fresh._HOST_FUNCTIONS.has(function):
			fresh.bind(function, _bound[function])
	for one: Signal in [entered, exited, emitted, faulted, logged, restored]:
		for connection: Dictionary in one.get_connections():
			fresh.connect(one.get_name(), connection["callable"], connection["flags"])


func adapter_lanes() -> PackedInt32Array:
	return _active


func adapter_announce() -> void:
	_announce_active_states()


func adapter_has_event() -> bool:
	return _recorder != null and _recorder.has_event


# Gives the list of the inputs so far, and begins another if `goes_on`.
func adapter_take_inputs(goes_on: bool) -> PackedByteArray:
	var list: PackedByteArray = [0, 0, 0, 0]
	if _recorder != null:
		list.encode_u32(0, _recorder.count)
		list.append_array(_recorder.stream.data_array)
	_recorder = InputRecorder_.new(_chart) if goes_on else null
	return list


# These two take the end of a message from the editor. They give false if it is invalid.
func adapter_send(bytes: PackedByteArray) -> bool:
	var reader: ByteReader_ = ByteReader_.new(bytes)
	var event: String = reader.text()
	var given: Array = reader.list(reader.value)
	var declared: Array = _chart.fields_by_event[_chart.nearest_event(event)]
	var fields: Dictionary = {}
	for position: int in mini(given.size(), declared.size()):
		fields[declared[position].name] = given[position].value
	if reader.expect(reader.at == reader.end):
		send(event, fields)
	return reader.is_sound


func adapter_set(bytes: PackedByteArray) -> bool:
	var reader: ByteReader_ = ByteReader_.new(bytes)
	var given: NamedValue_ = reader.value()
	var value: Variant = given.value
	if given.kind == Kind_.Table:
		value = {}
		for item: NamedValue_ in given.items:
			value[item.name] = item.value
	elif given.kind > Kind_.Choice:
		value = given.items.map(func(one: NamedValue_) -> Variant: return one.value)
	if reader.expect(reader.at == reader.end):
		set_variable(given.name, value)
	return reader.is_sound


func _on_write(variable: int) -> void:
	_recorder.note_value(2, _variable_rows[variable], _held(variable), _is_in_call)


func _on_result(row: int, result: Variant) -> Variant:
	if _recorder != null and (_result_rows[row].kind != Kind_.Choice or result >= 0):
		_recorder.note_value(3, _result_rows[row], result, true)
	return result


class InputRecorder_ extends ByteWriter_:
	# What is left out, for an editor that does not keep up, the next save makes good.
	const MOST_INPUTS: int = 10000

	var count: int = 0
	var has_event: bool = false

	func begin(kind: int) -> bool:
		if count == MOST_INPUTS:
			return false
		count += 1
		stream.put_u8(kind)
		return true

	func note_update(time: int, is_nested: bool) -> void:
		if begin(0):
			stream.put_64(time)
			flag(is_nested)

	func note_message(message: Message_, is_nested: bool) -> void:
		if message.time >= 0:
			note_update(message.time, is_nested)
		elif begin(1):
			event(message)
			flag(is_nested)
			has_event = true

	func note_value(kind: int, cell: CellRow_, held: Variant, is_nested: bool) -> void:
		if begin(kind):
			value(cell.name, cell, held)
			flag(is_nested)
