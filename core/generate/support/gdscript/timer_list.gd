# The running timers and the delayed events, in the order in which they started. A frame in which none falls due
# counts down only one number.

# An entry is an array, which is quicker to make than an object. A delayed event has no timer.
enum Entry_ { Left, Period, Timer, CancelId, Message }

const _NEVER: int = 0x7FFFFFFFFFFFFFFF

var _entries: Array[Array] = []
var _until_due: int = _NEVER
var _until_due_at_sync: int = _NEVER


func _time_to_next() -> int:
	return -1 if _entries.is_empty() else _until_due


func _start_timer(timer: int, left: int, period: int) -> void:
	_add_entry([left, period, timer, -1, null], left)


func _delay_event(left: int, cancel_id: int) -> bool:
	var delayed: int = 0
	for entry: Array in _entries:
		delayed += 1 if entry[Entry_.Timer] < 0 else 0
	if delayed == _DELAYED_CAPACITY:
		return false
	_add_entry([left, 0, -1, cancel_id, _draft], left)
	return true


func _add_entry(entry: Array, left: int) -> void:
	if _until_due != _until_due_at_sync:
		_sync_entries()
	if left < _until_due or _entries.is_empty():
		_until_due = left
		_until_due_at_sync = left
	_entries.append(entry)


func _stop_timer(timer: int) -> void:
	for position: int in _entries.size():
		if _entries[position][Entry_.Timer] == timer:
			_sync_entries()
			_entries.remove_at(position)
			_find_soonest()
			return


func _cancel_events(cancel_id: int) -> void:
	_sync_entries()
	for position: int in range(_entries.size() - 1, -1, -1):
		if _entries[position][Entry_.Timer] < 0 and _entries[position][Entry_.CancelId] == cancel_id:
			_entries.remove_at(position)
	_find_soonest()


# Its time has been counted down to zero.
func _pop_due() -> int:
	_sync_entries()
	var position: int = 0
	while _entries[position][Entry_.Left] > 0:
		position += 1
	var due: Array = _entries[position]
	due[Entry_.Left] = due[Entry_.Period]
	if due[Entry_.Period] == 0:
		_entries.remove_at(position)
	_find_soonest()
	if due[Entry_.Timer] < 0:
		_current = due[Entry_.Message]
	return due[Entry_.Timer]


# Brings the time that each entry has left up to date.
func _sync_entries() -> void:
	var passed: int = _until_due_at_sync - _until_due
	for entry: Array in _entries:
		entry[Entry_.Left] -= passed
	_until_due_at_sync = _until_due


func _find_soonest() -> void:
	_until_due = _NEVER
	for entry: Array in _entries:
		_until_due = mini(_until_due, entry[Entry_.Left])
	_until_due_at_sync = _until_due
