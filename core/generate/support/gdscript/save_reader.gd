# Reads a save, and fits it to the machine as it is now.
class SaveReader_ extends ByteReader_:
	var fitter: ValueFitter_ = ValueFitter_.new()
	var changes: PackedStringArray = fitter.changes # the same array
	var most_left: PackedInt64Array = [] # for each timer that is yet to start; otherwise -1
	var chart: Chart_
	var contents: Contents_
	var has_started: bool = false
	var delayed: int = 0
	var shared_parts: int = 0
	var shared_variables: int = 0
	var lost_parts: int = 0

	# The contents are those of an instance that has not started.
	func _init(own_chart: Chart_, all: PackedByteArray, unstarted: Contents_) -> void:
		super(all)
		chart = own_chart
		contents = unstarted

	# Gives why the save is refused, or nothing.
	func read() -> String:
		if whole() != _SAVE_MAGIC:
			return "this is no Stateyard save"
		var body: int = 4 if end < 12 else end - 8
		at = body
		if long() != ByteWriter_.hash_of(bytes.slice(0, body)):
			return "the save is damaged or cut short: its checksum is wrong"
		at = 4
		end = body
		var version: int = whole()
		if version > 1:
			return "the save is of version %d, which needs a later Stateyard" % version
		var machine: String = text()
		var is_own_name: bool = machine == _MACHINE_NAME or machine == _MACHINE_IDENTITY
		if not is_own_name:
			changes.append("the save is of a machine called '%s'" % machine)
		read_parts()
		if version != 1 or not is_sound or at != end:
			return "the save is damaged: its parts do not follow the format"
		var unshared: int = lost_parts + chart.variables.size() - shared_variables
		if not is_own_name and unshared > 0 and unshared >= shared_parts + shared_variables:
			return "the save is of another machine, called '%s'" % machine
		return ""

	func find_state(identity: String) -> int:
		return chart.states_by_identity.get(identity, 0)

	func find_timer(identity: String) -> int:
		return chart.timers.rfind_custom(func(row: TimerRow_) -> bool: return row.identity == identity)

	func count_part(is_shared: bool) -> void:
		shared_parts += int(is_shared)
		lost_parts += int(not is_shared)

	func read_parts() -> void:
		has_started = flag()
		var leaves: Array = list(list.bind(text))
		for chain: Array in leaves:
			for identity: String in chain:
				count_part(find_state(identity) != 0)
		if has_started:
			var active: Configuration_ = gather(leaves, 0, "")
			active.complete(0)
			contents.active = active.lanes
			contents.status = Status_.Finished if active.is_done(0) else Status_.Running
		list(read_history)
		list(read_variable)
		if flag():
			contents.random = long()
		for timer: TimerRow_ in chart.timers:
			most_left.append(_NEVER if has_started and chart.is_active_in(contents.active, timer.state) else -1)
		list(read_entry)
		for identity: String in list(text):
			if find_timer(identity) >= 0:
				most_left[find_timer(identity)] = -1
			count_part(find_timer(identity) >= 0 or find_state(identity) != 0)
		if flag():
			read_last_event()
		var were_final: Array = list(text).map(find_state)
		for leaf: int in contents.active:
			if chart.states[leaf].shape == Shape_.Final and not were_final.has(leaf):
				changes.append("state '%s' is final now, but no done event is raised for it" % chart.states[leaf].path)

	# Each chain gives its innermost state that is still inside `top`.
	func gather(chains: Array, top: int, aside: String) -> Configuration_:
		var gathered: Configuration_ = Configuration_.new(chart, top)
		var survives: Callable = func(state: int) -> bool: return chart.holds(top, state) and not chart.is_history(state)
		for chain: Array in chains:
			var link: int = chain.map(find_state).find_custom(survives)
			var survivor: int = top if link < 0 else find_state(chain[link])
			var lost: String = "state '%s'%s" % ["" if chain.is_empty() else chain[0], aside]
			var fresh: String = "the machine" if survivor == 0 else "state '%s'" % chart.states[survivor].path
			if not gathered.add(survivor):
				changes.append(lost + " can no longer be active together with the others")
			elif link != 0 and not chain.is_empty():
				changes.append("%s is gone, so %s starts afresh" % [lost, fresh])
		return gathered

	func read_history() -> void:
		var identity: String = text()
		var chains: Array = list(list.bind(text))
		var history: int = find_state(identity)
		if has_started and not chart.is_history(history):
			changes.append("history state '%s' is gone" % identity)
		if not has_started or not chart.is_history(history):
			return
		var slot: int = 0
		for state: int in history:
			slot += chart.slots_of(state)
		var row: StateRow_ = chart.states[history]
		var inside: Configuration_ = gather(chains, row.parent, ", which history state '%s' remembered," % row.path)
		if inside.child_of(row.parent) == 0 or contents.history[slot] != 0:
			return
		inside.complete(row.parent)
		for offset: int in chart.slots_of(history):
			var is_deep: bool = row.shape == Shape_.DeepHistory
			contents.history[slot + offset] = inside.lanes[row.lane + offset] if is_deep else inside.child_of(row.parent)

	func read_variable() -> void:
		var saved: NamedValue_ = value()
		var variable: int = chart.variables.find_custom(func(row: CellRow_) -> bool: return row.identity == saved.name)
		if variable < 0:
			lost_parts += 1
			changes.append("variable '%s' is gone" % saved.name)
			return
		shared_variables += 1
		var cell: CellRow_ = chart.variables[variable]
		contents.variables[variable] = fitter.place(cell, saved, contents.variables[variable], "variable '%s'" % cell.name)

	func read_entry() -> void:
		var left: int = duration()
		if flag():
			read_timer(left)
		else:
			read_delayed(left)

	func read_timer(left: int) -> void:
		var identity: String = text()
		var trigger: String = text()
		var period: int = duration()
		var timer: int = find_timer(identity)
		if timer >= 0 and most_left[timer] >= 0:
			var row: TimerRow_ = chart.timers[timer]
			var is_unchanged: bool = row.trigger == trigger and row.repeats == (period > 0)
			if is_unchanged:
				contents.entries.append([left, period, row.transition, -1, null])
			most_left[timer] = -1 if is_unchanged else left
		elif has_started:
			changes.append("timer '%s' is gone, or its state is not active" % identity)

	func read_fields(event: int, label: String, notes: ValueFitter_) -> Message_:
		var message: Message_ = Message_.new()
		message.event_id = event
		for field: CellRow_ in chart.fields_by_event[event]:
			if field.kind == Kind_.Whole or field.kind == Kind_.Real:
				message.set(_FIELD_MEMBERS[field.key], field.clamped(0.0))
		for given: NamedValue_ in list(value):
			var field: CellRow_ = chart.field_of(event, given.name)
			var subject: String = "field '%s' of delayed event '%s'" % [given.name, label]
			if field == null:
				notes.changes.append(subject + " is gone")
			else:
				var member: String = _FIELD_MEMBERS[field.key]
				message.set(member, notes.place(field, given, message.get(member), subject))
		return message

	func read_delayed(left: int) -> void:
		var cancel_id: int = _CANCEL_IDS.find(text()) if flag() else -1
		var label: String = text()
		var known: int = chart.event_index.get(label, 0)
		if has_started and known > 0 and delayed < _DELAYED_CAPACITY:
			delayed += 1
			contents.entries.append([left, 0, -1, cancel_id, read_fields(known, label, fitter)])
			return
		read_fields(0, label, ValueFitter_.new())
		if has_started:
			var why: String = "has no room for it" if known > 0 else "no longer knows it"
			changes.append("delayed event '%s' is dropped: the machine %s" % [label, why])

	# What the machine has already acted on is no loss.
	func read_last_event() -> void:
		var label: String = text()
		contents.last_event = read_fields(chart.nearest_event(label), label, ValueFitter_.new())
		if _READS_EVENT_NAME and label != _EVENTS[contents.last_event.event_id] and CellRow_.fits(label):
			contents.last_event.event_name = label
