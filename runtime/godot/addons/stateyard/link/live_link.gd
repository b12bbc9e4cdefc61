extends Node
## Lets Stateyard's editor watch and change the machines of a debug build. The first StateyardNode adds it to the tree.

const Channel = preload("channel.gd")
const Registry = preload("registry.gd")
const Server = preload("server.gd")
const Session = preload("session.gd")
## Set this project setting to false to have no link in a debug build either.
const SETTING: String = "stateyard/live_link"
const TREE_KEY: StringName = &"stateyard_link"

var _registry: Registry = Registry.new()
var _server: Server = Server.new()
var _session: Session
var _next_accept: int = 0
var _has_paused_tree: bool = false
var _physics_frame_at_pause: int = 0


static func add(node: Node) -> void:
	if not OS.is_debug_build() or OS.has_feature("web") or not ProjectSettings.get_setting(SETTING, true):
		return
	var tree: SceneTree = node.get_tree()
	if not tree.has_meta(TREE_KEY):
		tree.set_meta(TREE_KEY, new())
		tree.root.add_child.call_deferred(tree.get_meta(TREE_KEY), false, INTERNAL_MODE_FRONT)
	tree.get_meta(TREE_KEY)._registry.add(node)


static func remove(node: Node) -> void:
	var tree: SceneTree = node.get_tree()
	if tree.has_meta(TREE_KEY) and is_instance_valid(tree.get_meta(TREE_KEY)):
		tree.get_meta(TREE_KEY)._registry.remove(node)


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 1 << 30 # after the game's nodes
	var problem: String = _server.open(ProjectSettings.get_setting("application/config/name"))
	if problem != "":
		push_warning("Stateyard's live link is off: " + problem)


func _exit_tree() -> void:
	_server.close()


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() >= _next_accept:
		_next_accept = Time.get_ticks_msec() + 100
		var editor: Channel = _server.accept(_session != null and _session.is_alive())
		if editor != null:
			_end_session()
			_session = Session.new(editor, _registry)
	if _session != null:
		_session.poll()
		if not _session.channel.is_open():
			_end_session()
	_follow_pause()


func _end_session() -> void:
	if _session != null:
		_session.end()
	_session = null


# A game that has paused itself stays paused. One frame lasts until physics has had a step too.
func _follow_pause() -> void:
	var is_paused: bool = _session != null and _session.is_paused()
	var is_in_frame: bool = Engine.get_physics_frames() == _physics_frame_at_pause
	if _has_paused_tree and (not is_paused or _session.frames_owed > 0):
		if is_paused:
			_session.frames_owed -= 1
		_physics_frame_at_pause = Engine.get_physics_frames()
		_has_paused_tree = false
		get_tree().paused = false
	elif is_paused and not is_in_frame and not get_tree().paused:
		_has_paused_tree = true
		get_tree().paused = true
