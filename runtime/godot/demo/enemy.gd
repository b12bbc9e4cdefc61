extends Node2D
## The enemy's body. Its machine decides what to do, and calls patrol and chase.

const COLORS: Dictionary = {"Patrol": Color("f2b84b"), "Chase": Color("ff5c5c"), "Rest": Color("8793a8")}

@export var player: Node2D

var _heading: float = 1.0

@onready var machine: StateyardNode = $Machine
@onready var _home: Vector2 = position


func _physics_process(_delta: float) -> void:
	machine.set_variable("distance", position.distance_to(player.position))


func patrol(step: float) -> void:
	var goal: Vector2 = _home + Vector2(0, 150 * _heading)
	position = position.move_toward(goal, step)
	if position == goal:
		_heading = -_heading


func chase(step: float) -> void:
	position = position.move_toward(player.position, step)


func _on_entered(state: String) -> void:
	($State as Label).text = state
	modulate = COLORS.get(state, Color.WHITE)


func _draw() -> void:
	draw_circle(Vector2.ZERO, machine.get_variable("sight"), Color(1, 1, 1, 0.08), true, -1, true)
	draw_circle(Vector2.ZERO, 20, Color.WHITE, true, -1, true)
	for side: int in [-1, 1]:
		draw_circle(Vector2(7 * side, -3), 3.5, Color.BLACK, true, -1, true)
