# Writes the format that the manual's page on the save format describes.
class SaveWriter_ extends ByteWriter_:
	func write(contents: Contents_) -> PackedByteArray:
		stream.put_u32(_SAVE_MAGIC)
		stream.put_u32(1)
		stream.put_utf8_string(_MACHINE_IDENTITY)
		flag(contents.status != Status_.Unstarted)
		chains(contents.active)
		histories(contents.history)
		variables(contents.variables)
		if flag(_USES_RANDOM):
			stream.put_64(contents.random)
		stream.put_u32(contents.entries.size())
		for one: Array in contents.entries:
			entry(one)
		idle_parts(contents)
		if flag(_KEEPS_LAST_EVENT):
			event(contents.last_event)
		var finals: PackedStringArray = []
		for leaf: int in contents.active:
			if chart.states[leaf].shape == Shape_.Final:
				finals.append(chart.states[leaf].identity)
		texts(finals)
		stream.put_64(hash_of(stream.data_array))
		return stream.data_array

	func chains(innermost: PackedInt32Array) -> void:
		stream.put_u32(innermost.size() - innermost.count(0))
		for first: int in innermost:
			var chain: PackedStringArray = []
			var state: int = first
			while state != 0:
				chain.append(chart.states[state].identity)
				state = chart.states[state].parent
			if first != 0:
				texts(chain)

	func histories(history: PackedInt32Array) -> void:
		var records: Dictionary = {}
		var slot: int = 0
		for state: int in chart.states.size():
			if chart.is_history(state) and history[slot] != 0:
				records[state] = history.slice(slot, slot + chart.slots_of(state))
			slot += chart.slots_of(state)
		stream.put_u32(records.size())
		for state: int in records:
			stream.put_utf8_string(chart.states[state].identity)
			chains(records[state])

	func variables(all: Array) -> void:
		stream.put_u32(all.size())
		for position: int in all.size():
			var cell: CellRow_ = chart.variables[position]
			if cell.is_constant and bytes_of(cell, all[position]) == bytes_of(cell, chart.initial.variables[position]):
				stream.put_utf8_string(cell.identity)
				stream.put_u8(Kind_.Unchanged)
			else:
				value(cell.identity, cell, all[position])

	# These tell the two zeros apart.
	func bytes_of(cell: CellRow_, held: Variant) -> PackedByteArray:
		var writer: ByteWriter_ = ByteWriter_.new(chart)
		writer.value("", cell, held)
		return writer.stream.data_array

	func entry(one: Array) -> void:
		stream.put_64(one[Entry_.Left])
		if not flag(one[Entry_.Timer] >= 0):
			if flag(one[Entry_.CancelId] >= 0):
				stream.put_utf8_string(_CANCEL_IDS[one[Entry_.CancelId]])
			event(one[Entry_.Message])
		for timer: TimerRow_ in chart.timers:
			if timer.transition == one[Entry_.Timer]:
				stream.put_utf8_string(timer.identity)
				stream.put_utf8_string(timer.trigger)
				stream.put_64(one[Entry_.Period])

	# A few states that are not active follow the spent timers, to tell this machine from another.
	func idle_parts(contents: Contents_) -> void:
		var has_started: bool = contents.status != Status_.Unstarted
		var running: Array = contents.entries.map(func(one: Array) -> int: return one[Entry_.Timer])
		var parts: PackedStringArray = []
		for timer: TimerRow_ in chart.timers:
			if has_started and chart.is_active_in(contents.active, timer.state) and not running.has(timer.transition):
				parts.append(timer.identity)
		var most: int = parts.size() + 8
		for state: int in range(1, chart.states.size()):
			if parts.size() < most and not (has_started and chart.is_active_in(contents.active, state)):
				parts.append(chart.states[state].identity)
		texts(parts)
