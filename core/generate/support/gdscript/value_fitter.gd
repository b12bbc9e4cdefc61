# Fits saved values to the machine's variables and fields as they are now. Each method gives what the cell is to
# hold, given what it holds now.
class ValueFitter_:
	var changes: PackedStringArray = []

	static func shown(value: Variant) -> String:
		if value is bool:
			return str(value)
		return "'%s'" % value if value is String else NumberText_.spell(value)

	# The nearest that the cell can hold, or null if the value is of no use to it.
	static func fitted(cell: CellRow_, value: Variant) -> Variant:
		if value is bool:
			return value if cell.kind == Kind_.Flag else null
		if value is String and cell.kind == Kind_.Choice and cell.choices.has(value):
			return cell.choices.find(value)
		if value is String:
			return value if cell.kind == Kind_.Text and CellRow_.fits(value) else null
		var number: float = value
		var is_whole: bool = number == floorf(number) and number >= -2147483648.0 and number <= 2147483647.0
		if (cell.kind == Kind_.Real and is_finite(number)) or (cell.kind == Kind_.Whole and is_whole):
			return cell.clamped(number)
		return null

	func place(cell: CellRow_, saved: NamedValue_, held: Variant, subject: String) -> Variant:
		if saved.kind == Kind_.Unchanged:
			return held
		if cell.capacity == 0 and saved.kind <= Kind_.Choice:
			return single(cell, saved.value, held, subject)
		if cell.capacity > 0 and saved.kind == cell.collection:
			return in_list(cell, saved, subject) if saved.kind == Kind_.List else by_key(cell, saved, held, subject)
		changes.append(subject + " has another type now, so it has its initial value")
		return held

	func single(cell: CellRow_, value: Variant, held: Variant, subject: String) -> Variant:
		var usable: Variant = fitted(cell, value)
		var now: Variant = held if usable == null else usable
		if usable == null or cell.to_game(now) != value:
			changes.append("%s cannot be %s any more, and is %s" % [subject, shown(value), shown(cell.to_game(now))])
		return now

	# A key that is new keeps its initial value in a table, and is no member of a set.
	func by_key(cell: CellRow_, saved: NamedValue_, items: Array, subject: String) -> Array:
		var is_set: bool = cell.collection == Kind_.Set
		if is_set:
			items.fill(false)
		for item: NamedValue_ in saved.items:
			var key: String = item.name if not is_set else item.value if item.value is String else ""
			var position: int = cell.keys.find(key)
			if position < 0:
				changes.append("%s cannot hold '%s' any more" % [subject, key])
			else:
				items[position] = true if is_set else single(cell, item.value, items[position], "'%s' in %s" % [key, subject])
		return items

	# A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
	func in_list(cell: CellRow_, saved: NamedValue_, subject: String) -> Array:
		var items: Array = []
		for item: NamedValue_ in saved.items:
			if items.size() == cell.capacity:
				changes.append("%s has a capacity of %d now, so it lost its last items" % [subject, cell.capacity])
				break
			if cell.kind == Kind_.Whole or cell.kind == Kind_.Real:
				items.append(single(cell, item.value, cell.clamped(0.0), "an item of " + subject))
			elif fitted(cell, item.value) != null:
				items.append(fitted(cell, item.value))
			else:
				changes.append("%s cannot hold %s any more" % [subject, shown(item.value)])
		return items
