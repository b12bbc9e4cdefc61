extends RefCounted
## The game's side of the connection to one editor. The manual's page on the link's protocol has the messages.

enum Request { GREETING, PAUSE, PLAY_FRAME, WATCH, SEND, SET, RELOAD, USED_FILES }
enum Report { MACHINE = 2, INSTANCES, REMOVED, TRACE, RELOADED, HEARTBEAT, USED_FILES }

const Channel = preload("channel.gd")
const MessageReader = preload("message_reader.gd")
const Registry = preload("registry.gd")
const MOST_BYTES: int = 65 << 20
const MOST_MESSAGES_A_FRAME: int = 64

var channel: Channel
var frames_owed: int = 0
var _registry: Registry
var _wants_pause: bool = false
var _used_texts: Dictionary = {} # for the next reload
var _described: Dictionary = {} # by machine: the code that the editor knows
var _sent_rows: Dictionary = {} # by machine
var _newest_named: Dictionary = {} # by machine
var _watched: int = 0
var _recording: RefCounted # the instance that notes its inputs
var _last_save: PackedByteArray = []
var _last_lanes: PackedInt32Array = []
# In milliseconds.
var _last_received: int = Time.get_ticks_msec()
var _last_trace: int = 0
var _next_table: int = 0
var _next_heartbeat: int = 0


func _init(own_channel: Channel, registry: Registry) -> void:
	channel = own_channel
	_registry = registry


## An editor that has hung must neither pause the game nor keep other editors out.
func is_alive() -> bool:
	return channel.is_open() and Time.get_ticks_msec() - _last_received < 3000


func is_paused() -> bool:
	return _wants_pause and is_alive()


func end() -> void:
	_watch(0)
	channel.close()


func poll() -> void:
	channel.flush()
	# Nothing is added to what a slow editor has yet to take.
	if channel.is_behind():
		return
	_describe_machines()
	for _message: int in MOST_MESSAGES_A_FRAME:
		var bytes: PackedByteArray = channel.receive(MOST_BYTES)
		if bytes.is_empty():
			break
		_last_received = Time.get_ticks_msec()
		if not _handle(MessageReader.new(bytes)):
			channel.close()
	_send_updates(Time.get_ticks_msec())
	channel.flush()


# False if it is invalid.
func _handle(request: MessageReader) -> bool:
	var kind: int = request.byte()
	var number: int = request.byte() if kind == Request.PAUSE else 0 if kind == Request.PLAY_FRAME else request.whole()
	if kind == Request.SEND or kind == Request.SET:
		var instance: RefCounted = _registry.instance_of(number)
		if instance == null:
			return request.is_sound()
		return instance.adapter_send(request.rest()) if kind == Request.SEND else instance.adapter_set(request.rest())
	var text: String = request.text() if kind == Request.RELOAD else ""
	var files: Dictionary = {}
	while kind == Request.USED_FILES and number > 0 and request.is_sound():
		var path: String = request.text()
		files[path] = request.text()
		number -= 1
	if not request.has_taken_all() or kind == Request.GREETING or kind > Request.USED_FILES:
		return false
	match kind:
		Request.PAUSE:
			_wants_pause = number != 0
			frames_owed = frames_owed if _wants_pause else 0
		Request.PLAY_FRAME:
			frames_owed += int(_wants_pause)
		Request.WATCH:
			_watch(number)
		Request.RELOAD:
			_reload(number, text)
		Request.USED_FILES:
			_used_texts = files
	return true


func _watch(number: int) -> void:
	if _recording != null:
		_recording.adapter_take_inputs(false)
	_recording = null
	_watched = number
	_last_save = []
	_send_trace()


func _reload(number: int, text: String) -> void:
	_send_trace()
	var result: Dictionary = Registry.refusal(["the game no longer has this machine"])
	if number >= 1 and number <= _registry.machines.size():
		result = _registry.reload(_registry.machines[number - 1], text, _used_texts)
	_used_texts = {}
	_describe_machines()
	var reply: StreamPeerBuffer = Channel.begin(Report.RELOADED)
	reply.put_u32(number)
	reply.put_u8(int(result["is_accepted"]))
	reply.put_u32(result["messages"].size())
	for message: String in result["messages"]:
		reply.put_utf8_string(message)
	reply.put_u32(result["instances"])
	reply.put_u32(result["changes"].size())
	for change: String in result["changes"]:
		reply.put_utf8_string(change)
		reply.put_u32(result["changes"][change])
	channel.send(reply)
	_watch(_watched)


func _send_updates(now: int) -> void:
	if now >= _next_table:
		_next_table = now + 250
		for machine: StateyardMachine in _described:
			_send_table(machine)
	var has_changes: bool = _recording != null and (_recording.adapter_has_event() or _recording.adapter_lanes() != _last_lanes)
	if _wants_pause or now - _last_trace >= (40 if has_changes else 100):
		_last_trace = now
		_send_trace()
	if now >= _next_heartbeat:
		_next_heartbeat = now + 1000
		channel.send(Channel.begin(Report.HEARTBEAT))


func _describe_machines() -> void:
	for position: int in _registry.machines.size():
		var machine: StateyardMachine = _registry.machines[position]
		if _described.get(machine) == machine.code:
			continue
		_described[machine] = machine.code
		_sent_rows.erase(machine)
		_next_table = 0
		var source: Dictionary = machine.instantiate().adapter_source()
		var used: StreamPeerBuffer = Channel.begin(Report.USED_FILES)
		used.put_u32(source["used_paths"].size())
		for file: int in source["used_paths"].size():
			used.put_utf8_string(source["used_paths"][file])
			used.put_utf8_string(source["used_texts"][file])
		if not source["used_paths"].is_empty():
			channel.send(used)
		var description: StreamPeerBuffer = Channel.begin(Report.MACHINE)
		description.put_u32(position + 1)
		for text: String in [source["name"], ProjectSettings.globalize_path(machine.resource_path), source["text"]]:
			description.put_utf8_string(text)
		channel.send(description)


func _send_table(machine: StateyardMachine) -> void:
	var rows: PackedInt32Array = []
	var newcomers: Array[int] = []
	for number: int in _registry.numbers_of(machine):
		rows.append(number)
		rows.append_array(_registry.instance_of(number).adapter_lanes())
		if number > _newest_named.get(machine, 0):
			newcomers.append(number)
	if _sent_rows.has(machine) and _sent_rows[machine] == rows:
		return
	_sent_rows[machine] = rows
	var table: StreamPeerBuffer = Channel.begin(Report.INSTANCES)
	table.put_u32(_registry.machines.find(machine) + 1)
	table.put_u32(newcomers.size())
	for number: int in newcomers:
		_newest_named[machine] = number
		table.put_u32(number)
		table.put_utf8_string(str(_registry.nodes[number].get_path()).trim_prefix("/root/"))
	table.put_u32(machine.instantiate().adapter_lanes().size())
	table.put_u32(rows.size() * 4)
	table.put_data(rows.to_byte_array())
	channel.send(table)


func _send_trace() -> void:
	var instance: RefCounted = _registry.instance_of(_watched)
	if instance == null or not instance.is_started():
		return
	_recording = instance
	_last_lanes = instance.adapter_lanes().duplicate()
	var inputs: PackedByteArray = instance.adapter_take_inputs(true)
	var save: PackedByteArray = instance.save()
	if inputs.decode_u32(0) == 0 and save == _last_save:
		return
	_last_save = save
	var trace: StreamPeerBuffer = Channel.begin(Report.TRACE)
	trace.put_u32(_watched)
	trace.put_data(inputs)
	trace.put_u32(save.size())
	trace.put_data(save)
	channel.send(trace)
