extends RefCounted
## Listens on the loopback interface, and accepts only an editor that knows the token in the game's file.

const Channel = preload("channel.gd")
const MessageReader = preload("message_reader.gd")
const VERSION: int = 1
const MOST_GREETING_BYTES: int = 1024
const MOST_CALLERS: int = 16

var _listener: TCPServer = TCPServer.new()
var _editors_token: String = OS.get_entropy(16).hex_encode()
var _games_token: String = OS.get_entropy(16).hex_encode()
var _file: String = ""
var _callers: Array[Channel] = []


## Gives why no editor can attach, or nothing.
func open(game: String) -> String:
	var folder: String = _games_folder()
	if folder == "":
		return "there is no folder for the game's file: set HOME or STATEYARD_LINK_HOME"
	# The folder is closed to others before there is anything in it to open.
	if DirAccess.make_dir_recursive_absolute(folder) != OK or not _keep_from_others(folder, "111000000".bin_to_int()):
		return "the game's file cannot be written in " + folder
	if _listener.listen(0, "127.0.0.1") != OK:
		return "no port can be opened"
	_file = folder.path_join("%d.game" % _listener.get_local_port())
	var file: FileAccess = FileAccess.open(_file, FileAccess.WRITE)
	if file == null or not _keep_from_others(_file, "110000000".bin_to_int()):
		close()
		return "the game's file cannot be written in " + folder
	file.store_string("%d\n%s\n%s\n%s" % [_listener.get_local_port(), _editors_token, _games_token, game])
	return ""


func close() -> void:
	_listener.stop()
	if _file != "":
		DirAccess.remove_absolute(_file)


## An editor that has passed the handshake, or null. While another is attached, it is refused instead.
func accept(is_taken: bool) -> Channel:
	for _caller: int in MOST_CALLERS:
		if _listener.is_listening() and _listener.is_connection_available():
			_callers.append(Channel.new(_listener.take_connection()))
	# Silent callers are dropped in favour of later ones.
	_callers = _callers.slice(maxi(_callers.size() - MOST_CALLERS, 0))
	for caller: Channel in _callers.duplicate():
		caller.flush()
		var greeting: PackedByteArray = caller.receive(MOST_GREETING_BYTES)
		if not greeting.is_empty() or not caller.is_open():
			_callers.erase(caller)
		if not greeting.is_empty() and _greet(caller, MessageReader.new(greeting), is_taken):
			return caller
	return null


func _greet(caller: Channel, greeting: MessageReader, is_taken: bool) -> bool:
	var kind: int = greeting.byte()
	var version: int = greeting.whole()
	var token: PackedByteArray = greeting.text_bytes()
	if kind != 0 or not greeting.has_taken_all():
		return false
	var refusal: String = "another editor is attached" if is_taken else ""
	if not Crypto.new().constant_time_compare(_editors_token.to_ascii_buffer(), token):
		refusal = "the token is wrong"
	elif version != VERSION:
		refusal = "the game uses version %d of the link, and the editor %d" % [VERSION, version]
	var reply: StreamPeerBuffer = Channel.begin(0 if refusal == "" else 1)
	if refusal == "":
		reply.put_u32(VERSION)
	reply.put_utf8_string(_games_token if refusal == "" else refusal)
	caller.send(reply)
	caller.flush()
	return refusal == ""


static func _games_folder() -> String:
	for variable: String in ["STATEYARD_LINK_HOME", "LOCALAPPDATA", "HOME"]:
		if OS.get_environment(variable) != "":
			return OS.get_environment(variable).path_join(".cache/stateyard-games" if variable == "HOME" else "stateyard-games")
	return ""


# On Windows, the folder has the permissions of the user's profile.
static func _keep_from_others(path: String, mode: int) -> bool:
	return OS.has_feature("windows") or FileAccess.set_unix_permissions(path, mode) == OK
