# The numbers, texts and values that a save is made of.

const _SAVE_MAGIC: int = 0x44595453 # "STYD"


class ByteWriter_:
	var chart: Chart_
	var stream: StreamPeerBuffer = StreamPeerBuffer.new()

	func _init(own_chart: Chart_) -> void:
		chart = own_chart

	# FNV-1a.
	static func hash_of(bytes: PackedByteArray) -> int:
		var mixed: int = -0x340D631B7BDDDCDB
		for byte: int in bytes:
			mixed = (mixed ^ byte) * 0x100000001B3
		return mixed

	func flag(is_set: bool) -> bool:
		stream.put_u8(int(is_set))
		return is_set

	func texts(all: PackedStringArray) -> void:
		stream.put_u32(all.size())
		for one: String in all:
			stream.put_utf8_string(one)

	func value(label: String, cell: CellRow_, held: Variant) -> void:
		stream.put_utf8_string(label)
		if held is not Array:
			single(cell.kind, cell.to_game(held))
			return
		var items: Array = held
		stream.put_u8(cell.collection)
		stream.put_u32(items.count(true) if cell.collection == Kind_.Set else items.size())
		for position: int in items.size():
			if cell.collection != Kind_.Set:
				value(cell.keys[position] if cell.collection == Kind_.Table else "", cell, items[position])
			elif items[position]:
				stream.put_utf8_string("")
				single(Kind_.Choice, cell.keys[position])

	func single(kind: int, held: Variant) -> void:
		stream.put_u8(kind)
		match kind:
			Kind_.Flag:
				flag(held)
			Kind_.Whole:
				stream.put_32(held)
			Kind_.Real:
				stream.put_double(held)
			_:
				stream.put_utf8_string(held)

	func event(message: Message_) -> void:
		stream.put_utf8_string(message.event_name if message.event_name != "" else _EVENTS[message.event_id])
		stream.put_u32(chart.fields_by_event[message.event_id].size())
		for field: CellRow_ in chart.fields_by_event[message.event_id]:
			value(field.name, field, message.get(_FIELD_MEMBERS[field.key]))


# A value as a save has it. An enum's value is its name here.
class NamedValue_:
	var name: String
	var kind: int
	var value: Variant = 0
	var items: Array[NamedValue_] = []


# After the first thing that is wrong, it reads only zeros.
class ByteReader_:
	var bytes: PackedByteArray
	var at: int = 0
	var end: int
	var is_sound: bool = true

	func _init(all: PackedByteArray) -> void:
		bytes = all
		end = all.size()

	func expect(is_so: bool) -> bool:
		is_sound = is_sound and is_so
		return is_sound

	func take(count: int) -> bool:
		if expect(count <= end - at):
			at += count
		return is_sound

	func byte() -> int:
		return bytes[at - 1] if take(1) else 0

	func whole() -> int:
		return bytes.decode_u32(at - 4) if take(4) else 0

	func long() -> int:
		return bytes.decode_s64(at - 8) if take(8) else 0

	func flag() -> bool:
		var one: int = byte()
		return expect(one <= 1) and one == 1

	func duration() -> int:
		var count: int = long()
		return count if expect(count >= 0) else 0

	func text() -> String:
		var count: int = whole()
		# After another character, since Godot drops a byte-order mark at the start.
		return (PackedByteArray([32]) + bytes.slice(at - count, at)).get_string_from_utf8().substr(1) if take(count) else ""

	# What `read_item` gives for each item.
	func list(read_item: Callable) -> Array:
		var items: Array = []
		var count: int = whole()
		while items.size() < count and is_sound:
			items.append(read_item.call())
		return items

	func value(is_item: bool = false) -> NamedValue_:
		var saved: NamedValue_ = NamedValue_.new()
		saved.name = text()
		saved.kind = byte()
		if saved.kind == Kind_.Flag:
			saved.value = flag()
		elif saved.kind == Kind_.Whole and take(4):
			saved.value = bytes.decode_s32(at - 4)
		elif saved.kind == Kind_.Real and take(8):
			saved.value = bytes.decode_double(at - 8)
		elif saved.kind <= Kind_.Choice:
			saved.value = text()
		elif expect(not is_item and saved.kind <= Kind_.Unchanged) and saved.kind != Kind_.Unchanged:
			saved.items.assign(list(value.bind(true)))
		return saved
