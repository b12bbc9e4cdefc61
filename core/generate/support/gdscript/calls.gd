# Each call from the game into the machine, and what is copied in and out between calls.

const _TIME_LIMIT: float = 2.0 ** 63

var _is_in_call: bool = false
var _is_ready: bool = false # it is running, and no call is under way
var _is_refusing_save: bool = false # what is connected to faulted may well try to save too
var _has_host: bool = false
var _functions: Array[Callable] = []
var _bound: Dictionary = {}


func _begin_call() -> void:
	# <begin call>


func _end_call() -> Outcome:
	# <end call>


func _send_message(message: Message_) -> Outcome:
	if not _is_ready:
		if _status != Status_.Running:
			return Outcome.IGNORED if is_started() else _refuse("NotStarted", "", "")
		return _enqueue(message) if _accepts(message) else Outcome.FAULTED
	# <begin call>
	if _accepts(message):
#if STATEYARD_ADAPTER
		if _recorder != null:
			_recorder.note_message(message, false)
#endif
		_current = message
		_receive()
	else:
		_finish()
	# <end call>


func _enqueue(message: Message_) -> Outcome:
	if not _push(_sent, _SENT_CAPACITY, message):
		_report("SentQueueFull", "", _EVENTS[message.event_id] if message.time < 0 else "update")
		return Outcome.FAULTED
#if STATEYARD_ADAPTER
	if _recorder != null:
		_recorder.note_message(message, true)
#endif
	return Outcome.QUEUED


func _position_in(index: Dictionary, path: String) -> int:
	var position: int = index.get(path, -1)
	if position < 0:
		_refuse("AmbiguousName" if index.has(path) else "UnknownName", "", path)
	return position


func _held(variable: int) -> Variant:
	var member: String = _VARIABLE_MEMBERS[variable]
	if _variable_rows[variable].capacity == 0:
		return get(member)
	var items: Array = get(member)
	return items.slice(0, get(member + "length_")) if _variable_rows[variable].collection == Kind_.List else items.duplicate()


func _hold(variable: int, value: Variant) -> void:
	var member: String = _VARIABLE_MEMBERS[variable]
	if _variable_rows[variable].capacity == 0:
		set(member, value)
		return
	var items: Array = get(member)
	var given: Array = value
	for position: int in given.size():
		items[position] = given[position]
	if _variable_rows[variable].collection == Kind_.List:
		set(member + "length_", given.size())


func _set_item(variable: int, key: int, value: Variant) -> bool:
	var cell: CellRow_ = _variable_rows[variable]
	if cell.kind == Kind_.Flag and value is not bool:
		return _refuse("WrongValue", "", cell.name) != Outcome.FAULTED
	return _assign(variable, key, cell.from_game(value))


func _set_items(variable: int, value: Variant) -> bool:
	var cell: CellRow_ = _variable_rows[variable]
	var is_table: bool = cell.collection == Kind_.Table
	if (value is not Dictionary) if is_table else (typeof(value) < TYPE_ARRAY):
		return _refuse("WrongValue", "", cell.name) != Outcome.FAULTED
	var is_taken: bool = is_table or _clear(variable)
	var position: int = 0
	for item: Variant in value:
		if cell.collection == Kind_.List:
			is_taken = is_taken and _set_item(variable, position, item)
		else:
			is_taken = is_taken and _set_item(variable, cell.keys.find(str(item)), value[item] if is_table else true)
		position += 1
	return is_taken


func _contents() -> Contents_:
	_sync_entries()
	var all: Contents_ = Contents_.new()
	all.status = _status
	all.active = _active.duplicate()
	all.history = _history.duplicate()
	for variable: int in _variable_rows.size():
		all.variables.append(_held(variable))
	all.random = _random
	all.entries = _entries.duplicate(true)
	all.last_event = _current
	return all


func _take_in(all: Contents_) -> void:
	_status = all.status
	_is_ready = _status == Status_.Running
	_active = all.active.duplicate()
	_history = all.history.duplicate()
	for variable: int in _variable_rows.size():
		_hold(variable, all.variables[variable])
	_random = all.random
	_entries = all.entries.duplicate(true)
	_find_soonest()
	_current = all.last_event


# After a restore, for the timers that are new or changed.
func _start_timers(most_left: PackedInt64Array) -> void:
	_begin_call()
	for timer: int in most_left.size():
		var position: int = _entries.size()
		if most_left[timer] >= 0:
			_restart_timer(_timers[timer].transition)
		if position < _entries.size():
			_entries[position][Entry_.Left] = mini(_entries[position][Entry_.Left], most_left[timer])
	_find_soonest()
	_finish()
	_end_call()


# As one call, so that what the game sends waits until it has heard of every state.
func _announce_active_states() -> void:
	if not restored.has_connections() or not is_started():
		return
	_begin_call()
	for state: int in range(1, _states.size()):
		if _chart.is_active_in(_active, state):
			restored.emit(_states[state].path)
	_finish()
	_end_call()


static func _can_call(callable: Callable, count: int) -> bool:
	if not callable.is_valid() or not callable.is_standard() or callable.get_argument_count() == count:
		return callable.is_valid()
	return callable.get_object().get_method_list().any(func(method: Dictionary) -> bool:
		return (method["name"] == callable.get_method() and count >= method["args"].size() - method["default_args"].size()
				and (count <= method["args"].size() or method["flags"] & METHOD_FLAG_VARARG != 0)))
