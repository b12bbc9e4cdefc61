# What an instance keeps, and what the machine's own code calls.

const _CAUSES: Dictionary = {
	"Overflow": "the result is too large",
	"DivisionByZero": "division by zero",
	"NoRealPower": "a negative number has no square root and no fractional power",
	"EmptyRandomRange": "the range of randomInt is empty",
	"OutOfRange": "the value is outside its min and max",
	"StringTooLong": "the string is missing, or longer than the capacity 'string'",
	"PeriodNotPositive": "the time of 'every' must be above zero",
	"MissingField": "the event has no such field",
	"RaisedQueueFull": "more events are waiting than the capacity 'raised'",
	"SentQueueFull": "more events are waiting than the capacity 'sent'",
	"TooManyDelayedEvents": "more events are waiting than the capacity 'delayed'",
	"EndlessLoop": "an endless loop: 10000 steps with no time passing",
	"BadIndex": "the list has no item at this index",
	"ListFull": "the list has no room for another item",
	"ListEmpty": "the list is empty",
	"NegativeWeight": "a weight cannot be below zero",
	"WrongValue": "the value is not one of its type",
	"NegativeTime": "update needs a time of zero or more",
	"NotStarted": "the machine has not been started",
	"HostIncomplete": "the host lacks these methods",
	"InCallback": "an instance cannot be saved from one of its own callbacks",
	"ConstantWritten": "a constant can be set only before the start",
	"UnknownName": "the machine has nothing of this name; is it a typo?",
	"AmbiguousName": "this name is not enough to find one; give more of the path",
}
const _RANDOM_MULTIPLIER: int = 6364136223846793005
const _RANDOM_INCREMENT: int = 109
const _MOST_LOG_BYTES: int = 1024

# No message is changed once it has been sent, so they can be shared.
static var _no_message: Message_ = Message_.new()

var _status: int = Status_.Unstarted
var _active: PackedInt32Array = []
var _history: PackedInt32Array = []
var _random: int = _RANDOM_INCREMENT * _RANDOM_MULTIPLIER + _RANDOM_INCREMENT
var _current: Message_ = _no_message
var _draft: Message_ = _no_message
var _sent: Array[Message_] = []
var _raised: Array[Message_] = []
var _has_faulted: bool = false
var _log_line: String = ""


func _current_event_name() -> String:
	return _current.event_name if _current.event_name != "" else _EVENTS[_current.event_id]


func _empty_message(event: int) -> Message_:
	var message: Message_ = Message_.new()
	message.event_id = event
	return message


func _begin_event(event: int) -> void:
	_draft = _empty_message(event)


func _push(queue: Array[Message_], capacity: int, message: Message_) -> bool:
	if queue.size() == capacity:
		return false
	queue.append(message)
	return true


func _raise_event() -> bool:
	return _push(_raised, _RAISED_CAPACITY, _draft)


func _send_event() -> bool:
	return _push(_sent, _SENT_CAPACITY, _draft)


func _pop_raised() -> bool:
	if _raised.is_empty():
		return false
	_current = _raised.pop_front()
	return true


func _pop_sent() -> bool:
	if _sent.is_empty() or _sent[0].time >= 0:
		return false
	_current = _sent.pop_front()
	return true


func _pop_update() -> int:
	if _sent.is_empty():
		return -1
	var queued: Message_ = _sent.pop_front()
	return queued.time


# PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54. Only a positive number may be shifted, so the top bit goes apart.
func _draw_bits() -> int:
	var top: int = 1 if _random < 0 else 0
	var rest: int = _random & 0x7FFFFFFFFFFFFFFF
	_random = _random * _RANDOM_MULTIPLIER + _RANDOM_INCREMENT
	var mixed: int = ((((rest >> 18) | (top << 45)) ^ rest) >> 27) & 0xFFFFFFFF
	var turn: int = (rest >> 59) | (top << 4)
	return ((mixed >> turn) | (mixed << ((32 - turn) & 31))) & 0xFFFFFFFF


func _random_fraction() -> float:
	return _draw_bits() / 4294967296.0


func _random_between(low: int, high: int) -> int:
	var choices: int = high - low + 1
	var drawn: int = _draw_bits()
	# Without the lowest few draws, every choice is equally likely.
	while drawn < 4294967296 % choices:
		drawn = _draw_bits()
	return low + drawn % choices


func _emit_event() -> void:
	var fields: Dictionary = {}
	for field: CellRow_ in _chart.fields_by_event[_draft.event_id]:
		fields[field.name] = field.to_game(_draft.get(_FIELD_MEMBERS[field.key]))
	emitted.emit(_EVENTS[_draft.event_id], fields)


func _begin_log() -> void:
	_log_line = ""


func _log_text(text: String) -> void:
	_log_line += text


func _log_number(number: float) -> void:
	_log_line += NumberText_.spell(number)


func _end_log() -> void:
	var line: String = _log_line.left(_MOST_LOG_BYTES)
	while line.to_utf8_buffer().size() > _MOST_LOG_BYTES:
		line = line.left(-1)
	if logged.has_connections():
		logged.emit(line)
	else:
		print(line)


# A fault in the middle of a call, which that call's outcome shows.
func _report(kind: String, place: String, subject: String) -> void:
	_has_faulted = true
	_refuse(kind, place, _states[_active[0]].path if kind == "EndlessLoop" else subject)


func _refuse(kind: String, place: String, subject: String) -> Outcome:
	var cause: String = _CAUSES[kind]
	var message: String = (cause if place == "" else place + ": " + cause) + ("" if subject == "" else " ('" + subject + "')")
	if faulted.has_connections():
		faulted.emit({"message": message, "kind": kind, "place": place, "subject": subject})
	else:
		push_error(_MACHINE_NAME + ": " + message)
	return Outcome.FAULTED


func _text_fits(text: String) -> bool:
	return CellRow_.fits(text)


func _join_text(whole: String, more: String) -> String:
	return whole + more


func _join_number(whole: String, number: float) -> String:
	return whole + NumberText_.spell(number)


func _round_half_up(number: float) -> float:
	var below: float = floorf(number)
	return below + 1.0 if number - below >= 0.5 else below


func _ignore(_value: Variant) -> void:
	pass
