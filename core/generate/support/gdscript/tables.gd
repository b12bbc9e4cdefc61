# The rows in which a machine describes its states, timers and variables.

enum Shape_ { Leaf, Final, Compound, Parallel, History, DeepHistory }
# As a save numbers them. The last is for a constant that is as its machine declares it.
enum Kind_ { Flag, Whole, Real, Text, Choice, Set, Table, List, Unchanged }
enum Status_ { Unstarted, Running, Finished }

static var _chart: Chart_ = Chart_.new(_states, _starts, _timers, _variable_rows, _field_rows)


# States are in document order, so those inside one follow it, up to its last. State 0 is the machine itself.
# There is a lane for each leaf that can be active at once, which holds the deepest active state in it.
class StateRow_:
	var parent: int
	var last: int
	var shape: int
	var lane: int
	var lanes: int
	var path: String
	var identity: String

	func _init(cells: Array) -> void:
		parent = cells[0]
		last = cells[1]
		shape = cells[2]
		lane = cells[3]
		lanes = cells[4]
		path = cells[5]
		identity = path if cells[6] == "" else cells[6]


# An initial state of another, or a default of a history state.
class StartRow_:
	var state: int
	var first: int

	func _init(cells: Array) -> void:
		state = cells[0]
		first = cells[1]


class TimerRow_:
	var transition: int
	var state: int
	var repeats: bool
	var identity: String
	var trigger: String

	func _init(cells: Array) -> void:
		transition = cells[0]
		state = cells[1]
		repeats = cells[2]
		identity = cells[3]
		trigger = cells[4]


# A variable, or a field of an event. A collection has its kind and limits for each item.
# The machine holds an enum's value as its position, and a set as a bool for each key.
class CellRow_:
	var name: String
	var identity: String
	var kind: int
	var least: float
	var most: float
	var choices: Array[String]
	var event: int
	var key: int
	var is_constant: bool = false
	var collection: int = Kind_.Flag
	var capacity: int = 0 # zero unless it is a collection
	var keys: Array[String] = []

	func _init(cells: Array) -> void:
		name = cells[0]
		identity = name if cells[1] == "" else cells[1]
		kind = cells[2]
		least = cells[3]
		most = cells[4]
		choices = cells[5]
		event = cells[6]
		key = cells[7]
		is_constant = cells.size() > 8 and cells[8]
		if cells.size() > 9:
			collection = cells[9]
			capacity = cells[10]
			keys = cells[11]

	static func fits(text: String) -> bool:
		return text.length() * 4 <= _STRING_CAPACITY or text.to_utf8_buffer().size() <= _STRING_CAPACITY

	# These three turn a value of another type into one that the machine's own checks refuse.
	static func to_whole(value: Variant) -> int:
		if value is int or (value is float and absf(value) < 1e10 and value == floorf(value)):
			return int(value)
		return 1 << 31

	static func to_real(value: Variant) -> float:
		return float(value) if value is float or value is int else NAN

	static func to_text(value: Variant) -> String:
		return str(value) if value is String or value is StringName else " ".repeat(_STRING_CAPACITY + 1)

	func from_game(value: Variant) -> Variant:
		match kind:
			Kind_.Whole:
				return to_whole(value)
			Kind_.Real:
				return to_real(value)
			Kind_.Text:
				return to_text(value)
			Kind_.Choice:
				return choices.find(to_text(value))
		return value

	func to_game(value: Variant) -> Variant:
		return choices[value] if kind == Kind_.Choice else value

	func whole_to_game(value: Variant) -> Variant:
		if capacity == 0:
			return to_game(value)
		var items: Array = value
		var listed: Array = []
		var by_key: Dictionary = {}
		for position: int in items.size():
			if collection == Kind_.Table:
				by_key[keys[position]] = to_game(items[position])
			elif collection == Kind_.List:
				listed.append(to_game(items[position]))
			elif items[position]:
				listed.append(keys[position])
		if collection == Kind_.Table:
			return by_key
		return listed

	# A number of the cell's own type, within its limits.
	func clamped(number: float) -> Variant:
		var nearest: float = least if number < least else most if most < number else number
		if kind == Kind_.Whole:
			return int(nearest)
		return nearest


class Chart_:
	var states: Array[StateRow_]
	var starts: Array[StartRow_]
	var timers: Array[TimerRow_]
	var variables: Array[CellRow_]
	var fields_by_event: Array[Array] = []
	var state_index: Dictionary = {}
	var variable_index: Dictionary = {}
	var event_index: Dictionary = {}
	var states_by_identity: Dictionary = {}
	var initial: Contents_ # of an instance that has not started

	func _init(all_states: Array[StateRow_], all_starts: Array[StartRow_], all_timers: Array[TimerRow_],
			all_variables: Array[CellRow_], fields: Array[CellRow_]) -> void:
		states = all_states
		starts = all_starts
		timers = all_timers
		variables = all_variables
		for event: int in _EVENTS.size():
			event_index[_EVENTS[event]] = event
			fields_by_event.append([])
		for field: CellRow_ in fields:
			fields_by_event[field.event].append(field)
		for state: int in states.size():
			states_by_identity[states[state].identity] = state
		state_index = index_of_paths(states.map(func(row: StateRow_) -> String: return row.path))
		variable_index = index_of_paths(variables.map(func(row: CellRow_) -> String: return row.name))

	# By the whole path, and by each end of it that no other path has.
	static func index_of_paths(paths: Array) -> Dictionary:
		var index: Dictionary = {}
		for position: int in paths.size():
			var ending: String = paths[position]
			while ending.contains("/"):
				ending = ending.substr(ending.find("/") + 1)
				index[ending] = -1 if index.has(ending) else position
		for position: int in paths.size():
			index[paths[position]] = position
		return index

	func is_within(outer: int, inner: int) -> bool:
		return outer <= inner and inner <= states[outer].last

	func holds(outer: int, inner: int) -> bool:
		return outer != inner and is_within(outer, inner)

	func is_active_in(lanes: PackedInt32Array, state: int) -> bool:
		return is_within(state, lanes[states[state].lane])

	func is_history(state: int) -> bool:
		return states[state].shape >= Shape_.History

	# A history state's record has a slot for a child, or one for each lane of its parent.
	func slots_of(state: int) -> int:
		return states[states[state].parent].lanes if states[state].shape == Shape_.DeepHistory else int(is_history(state))

	func nearest_event(wanted: String) -> int:
		return event_index[wanted] if event_index.has(wanted) else nearest_event(wanted.left(maxi(wanted.rfind("."), 0)))

	func field_of(event: int, wanted: String) -> CellRow_:
		for field: CellRow_ in fields_by_event[event]:
			if field.name == wanted:
				return field
		return null


# An instance as plain values, on its way to a save or from one.
class Contents_:
	var status: int
	var active: PackedInt32Array
	var history: PackedInt32Array
	var variables: Array = []
	var random: int
	var entries: Array[Array] = []
	var last_event: Message_

	func copy() -> Contents_:
		var other: Contents_ = Contents_.new()
		other.status = status
		other.active = active.duplicate()
		other.history = history.duplicate()
		other.variables = variables.duplicate(true)
		other.random = random
		other.entries = entries.duplicate(true)
		other.last_event = last_event
		return other
