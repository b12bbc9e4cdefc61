# States that can be active together, gathered one by one.
class Configuration_:
	var chart: Chart_
	var states: Array[StateRow_]
	var lanes: PackedInt32Array = []

	func _init(own_chart: Chart_, top: int) -> void:
		chart = own_chart
		states = chart.states
		lanes.resize(_LANE_COUNT)
		lanes[states[top].lane] = top

	# The child that holds a gathered state, or 0.
	func child_of(state: int) -> int:
		for deepest: int in lanes.slice(states[state].lane, states[state].lane + states[state].lanes):
			var inner: int = deepest
			while chart.holds(state, inner):
				if states[inner].parent == state:
					return inner
				inner = states[inner].parent
		return 0

	# With its ancestors. False if it excludes a state that is there already.
	func add(state: int) -> bool:
		var known: int = state
		while not chart.is_active_in(lanes, known):
			known = states[known].parent
		if known != state and states[known].shape == Shape_.Compound and child_of(known) != 0:
			return false
		var inner: int = state
		while inner != known:
			lanes[states[inner].lane] = maxi(lanes[states[inner].lane], inner)
			inner = states[inner].parent
		return true

	# Adds initial states wherever nothing is active inside a state.
	func complete(state: int) -> void:
		if states[state].last == state:
			return
		if child_of(state) == 0:
			add_starts(state)
		if states[state].shape == Shape_.Compound:
			complete(child_of(state))
		for region: int in regions_of(state):
			add(region)
			complete(region)

	func is_done(state: int) -> bool:
		if states[state].shape == Shape_.Parallel:
			return regions_of(state).all(is_done)
		var deepest: StateRow_ = states[lanes[states[state].lane]]
		return deepest.shape == Shape_.Final and deepest.parent == state

	func regions_of(state: int) -> Array[int]:
		var regions: Array[int] = []
		var child: int = state + 1
		while states[state].shape == Shape_.Parallel and child <= states[state].last:
			if not chart.is_history(child):
				regions.append(child)
			child = states[child].last + 1
		return regions

	func add_starts(state: int) -> void:
		for row: StartRow_ in chart.starts:
			if row.state == state and chart.is_history(row.first):
				add_starts(row.first)
			elif row.state == state:
				add(row.first)
