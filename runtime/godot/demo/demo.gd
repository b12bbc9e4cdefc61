extends Node2D
## Moves the player, and tells the door when the player touches it.

const SPEED: float = 220.0
const ROOM: Rect2 = Rect2(40, 90, 750, 410)
const DOORWAY: Rect2 = Rect2(780, 255, 180, 80)

var has_key: bool = false
var has_won: bool = false

@onready var player: Node2D = $Player
@onready var _start: Vector2 = player.position
@onready var _door: StateyardNode = $Door/Machine
@onready var _key: Node2D = $Key
@onready var _message: Label = $Message


func _physics_process(delta: float) -> void:
	var next: Vector2 = player.position + Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta
	if DOORWAY.has_point(next) and not has_won:
		_door.send("touch", {"hasKey": has_key})
	if ROOM.has_point(next) or (DOORWAY.has_point(next) and _door.is_active("Open")):
		player.position = next
	if not has_key and player.position.distance_to(_key.position) < 30:
		has_key = true
		_key.hide()
		_message.text = "You have the key. Now get to the door."
	if not has_won and player.position.x > 870:
		has_won = true
		_message.text = "You are out!"
		($Enemy as Node).process_mode = PROCESS_MODE_DISABLED


func _on_enemy_emitted(_event: String, _fields: Dictionary) -> void:
	player.position = _start
	_message.text = "Caught! The enemy rests after a chase of two seconds."
