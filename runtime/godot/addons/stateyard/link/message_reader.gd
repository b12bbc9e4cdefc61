extends RefCounted
## Reads the content of a message. After the first thing that is wrong, it reads only zeros.

var _bytes: PackedByteArray
var _at: int = 0
var _is_sound: bool = true


func _init(bytes: PackedByteArray) -> void:
	_bytes = bytes


func is_sound() -> bool:
	return _is_sound


func has_taken_all() -> bool:
	return _is_sound and _at == _bytes.size()


func byte() -> int:
	return _bytes[_at - 1] if _take(1) else 0


func whole() -> int:
	return _bytes.decode_u32(_at - 4) if _take(4) else 0


func text_bytes() -> PackedByteArray:
	var count: int = whole()
	return _bytes.slice(_at - count, _at) if _take(count) else PackedByteArray()


func text() -> String:
	return text_bytes().get_string_from_utf8()


func rest() -> PackedByteArray:
	var first: int = _at
	_at = _bytes.size()
	return _bytes.slice(first)


func _take(count: int) -> bool:
	_is_sound = _is_sound and count <= _bytes.size() - _at
	_at += count if _is_sound else 0
	return _is_sound
