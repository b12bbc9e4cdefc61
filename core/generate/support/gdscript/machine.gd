## A state was entered, after its entry code. The state is given as its path.
@warning_ignore("unused_signal")
signal entered(state: String)
## A state is being left, after its exit code.
@warning_ignore("unused_signal")
signal exited(state: String)
## The machine's code called emit().
signal emitted(event: String, fields: Dictionary)
## A run-time error, with the keys message, kind, place and subject. If nothing is connected, it is printed.
signal faulted(fault: Dictionary)
## A line from log(). If nothing is connected, it is printed.
signal logged(line: String)
## After a restore or a rollback, which run no entry code: for each active state, parents first.
signal restored(state: String)

## IGNORED: no transition was taken. QUEUED: the call came from a callback, in the middle of another call.
enum Outcome { IGNORED, TAKEN, QUEUED, FAULTED }


## Without a host, the machine's functions do nothing and give zero, as in the editor.
func _init(host: Object = null) -> void:
	_active.resize(_LANE_COUNT)
	_history.resize(_HISTORY_SLOTS)
	_functions.resize(_HOST_METHODS.size())
	if _chart.initial == null:
		_chart.initial = _contents()
	if host != null:
		attach(host)


## Binds each of the machine's functions to the host's method of that name, in snake_case or as it is. The host must
## live as long as the machine is used. It replaces an earlier host, but not what was given to bind().
func attach(host: Object) -> void:
	for position: int in _functions.size():
		var method: String = _HOST_METHODS[position] if host.has_method(_HOST_METHODS[position]) else _HOST_FUNCTIONS[position]
		_functions[position] = _bound.get(_HOST_FUNCTIONS[position], Callable(host, method))
	_has_host = true


## Binds one function, for a method that has another name or belongs to another object.
func bind(function: String, callable: Callable) -> void:
	if _HOST_FUNCTIONS.has(function):
		_functions[_HOST_FUNCTIONS.find(function)] = callable
		_bound[function] = callable
		_has_host = true
	else:
		_refuse("UnknownName", "", function)


## The methods that the host lacks, each as it is to be written. The machine does not start while there are any.
func missing_functions() -> PackedStringArray:
	var missing: PackedStringArray = []
	for position: int in _functions.size():
		if _has_host and not _can_call(_functions[position], _HOST_SIGNATURES[position].count(":")):
			missing.append(_HOST_SIGNATURES[position])
	return missing


## For random() and randomInt(); 0 by default.
func seed(number: int) -> void:
	_random = (_RANDOM_INCREMENT + number) * _RANDOM_MULTIPLIER + _RANDOM_INCREMENT


## Enters the initial states.
func start() -> Outcome:
	if is_started():
		return Outcome.IGNORED
	if not missing_functions().is_empty():
		return _refuse("HostIncomplete", "", "', '".join(missing_functions()))
	_begin_call()
	_start()
	return _end_call()


## A field that is left out is zero, or as near to it as its limits allow. An event that the machine never names,
## such as "hit.ice", counts as the nearest that it does.
func send(event: String, fields: Dictionary = {}) -> Outcome:
	var message: Message_ = _message_for(_chart.nearest_event(event))
	if _READS_EVENT_NAME and event != _EVENTS[message.event_id]:
		message.event_name = event
	for given: Variant in fields:
		var field: CellRow_ = _chart.field_of(message.event_id, str(given))
		if field == null:
			return _refuse("MissingField", "", str(given))
		if field.kind == Kind_.Flag and fields[given] is not bool:
			return _refuse("WrongValue", "", field.name)
		message.set(_FIELD_MEMBERS[field.key], field.from_game(fields[given]))
	return _send_message(message)


## Fires the timers and delayed events that fall due, and then runs the update code.
func update(seconds: float) -> Outcome:
	var exact: float = seconds * 1e9
	if not (_is_ready and exact >= 0.0 and exact < _TIME_LIMIT):
		if absf(exact) < _TIME_LIMIT:
			return update_nanoseconds(int(_round_half_up(exact)))
		return _refuse("Overflow" if seconds > 0.0 else "NegativeTime", "", "")
	var time: int = roundi(exact)
	# <begin call>
#if STATEYARD_ADAPTER
	if _recorder != null:
		_recorder.note_update(time, false)
#endif
	# <update>
	# <end call>


func update_nanoseconds(time: int) -> Outcome:
	if not is_started() or time < 0:
		return _refuse("NegativeTime" if is_started() else "NotStarted", "", "")
	if is_finished():
		return Outcome.IGNORED
	if _is_in_call:
		var queued: Message_ = Message_.new()
		queued.time = time
		return _enqueue(queued)
#if STATEYARD_ADAPTER
	if _recorder != null:
		_recorder.note_update(time, false)
#endif
	_begin_call()
	_update(time)
	return _end_call()


## Until a timer or delayed event falls due; -1 if none will.
func nanoseconds_to_deadline() -> int:
	return -1 if is_finished() else _time_to_next()


## An enum's value is its name. A set and a list are arrays, and a table is a dictionary.
func get_variable(variable: String) -> Variant:
	var position: int = _position_in(_chart.variable_index, variable)
	return null if position < 0 else _variable_rows[position].whole_to_game(_held(position))


## Takes no transition. False if the value is not allowed, or if it is a constant and the machine has started.
func set_variable(variable: String, value: Variant) -> bool:
	var position: int = _position_in(_chart.variable_index, variable)
	if position < 0:
		return false
	if _variable_rows[position].capacity == 0:
		return _set_item(position, 0, value)
	var before: Array = _held(position)
	if _set_items(position, value):
		return true
	_hold(position, before)
	return false


func is_started() -> bool:
	return _status != Status_.Unstarted


func is_finished() -> bool:
	return _status == Status_.Finished


## Give its path, or an end of its path that no other state has.
func is_active(state: String) -> bool:
	var position: int = _position_in(_chart.state_index, state)
	return position >= 0 and is_started() and _chart.is_active_in(_active, position)


## Their paths, in document order.
func active_leaves() -> PackedStringArray:
	var paths: PackedStringArray = []
	for leaf: int in _active:
		if leaf != 0:
			paths.append(_states[leaf].path)
	return paths


## Quicker than a save, but only for this version of the machine. Null in the middle of a call.
func take_snapshot() -> RefCounted:
	return null if _is_in_call else _contents()


## False in the middle of a call.
func roll_back(snapshot: RefCounted) -> bool:
	if _is_in_call or snapshot is not Contents_:
		return false
	_take_in(snapshot as Contents_)
	_announce_active_states()
	return true


## It fits later versions of the machine, in any language. In the middle of a call it is a fault, and empty.
func save() -> PackedByteArray:
	if not _is_in_call:
		return SaveWriter_.new(_chart).write(_contents())
	if not _is_refusing_save:
		_is_refusing_save = true
		_refuse("InCallback", "", "")
		_is_refusing_save = false
	return PackedByteArray()


## Takes the place of start(), runs no entry code, and is safe with any bytes. The result's "error" is empty if the
## save was taken; otherwise nothing has changed. Its "changes" are what no longer fits an edited machine.
func restore(bytes: PackedByteArray) -> Dictionary:
	var contents: Contents_ = _chart.initial.copy()
	contents.random = _random
	var reader: SaveReader_ = SaveReader_.new(_chart, bytes, contents)
	var error: String = "an instance cannot be restored from one of its own callbacks" if _is_in_call else reader.read()
	if not missing_functions().is_empty():
		error = "%s ('%s')" % [_CAUSES["HostIncomplete"], "', '".join(missing_functions())]
	if error != "":
		return {"error": error, "changes": PackedStringArray()}
	_take_in(contents)
	_start_timers(reader.most_left)
	_announce_active_states()
	return {"error": "", "changes": reader.changes}
