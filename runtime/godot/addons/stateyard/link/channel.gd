extends RefCounted
## Messages over a TCP connection, each after its length. Nothing here waits for the other side.

var _peer: StreamPeerTCP
var _incoming: PackedByteArray = []
var _outgoing: PackedByteArray = []


func _init(peer: StreamPeerTCP) -> void:
	_peer = peer
	peer.set_no_delay(true)


## A message of this kind, to which the content is then added.
static func begin(kind: int) -> StreamPeerBuffer:
	var message: StreamPeerBuffer = StreamPeerBuffer.new()
	message.put_u8(kind)
	return message


func is_open() -> bool:
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


func close() -> void:
	_peer.disconnect_from_host()


## Whether the other side has yet to make room for something that was sent.
func is_behind() -> bool:
	return not _outgoing.is_empty()


func send(message: StreamPeerBuffer) -> void:
	_outgoing.append_array(PackedInt32Array([message.get_size()]).to_byte_array() + message.data_array)


func flush() -> void:
	_peer.poll()
	if is_open() and is_behind():
		_outgoing = _outgoing.slice(_peer.put_partial_data(_outgoing)[1])


## The next whole message, or nothing. One that is empty, or claims more than `most_bytes`, closes the channel.
func receive(most_bytes: int) -> PackedByteArray:
	while is_open():
		var has_length: bool = _incoming.size() >= 4
		var length: int = _incoming.decode_u32(0) if has_length else 0
		if length > most_bytes or (has_length and length == 0):
			close()
		elif _incoming.size() == 4 + length:
			var message: PackedByteArray = _incoming.slice(4)
			_incoming = []
			return message
		elif _peer.get_available_bytes() <= 0:
			break
		else:
			_incoming.append_array(_peer.get_partial_data(mini(_peer.get_available_bytes(), 4 + length - _incoming.size()))[1])
	return []
