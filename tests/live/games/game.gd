# Three guards in Godot.
extends SceneTree

var guards: Array[StateyardNode] = []
var count: int = 0
var has_played: bool = false


class Body extends Node:
	func say(line: String) -> void:
		print(line)

	func count_up() -> int:
		get_tree().count += 1
		return get_tree().count


func _initialize() -> void:
	Engine.max_fps = 100
	var body: Body = Body.new()
	root.add_child(body)
	for number: int in 3:
		var guard: StateyardNode = StateyardNode.new()
		guard.name = "Guard %d" % (number + 1)
		guard.machine = load("res://guard.machine.json")
		guard.host = body
		guards.append(guard)
		root.add_child(guard)


func _process(delta: float) -> bool:
	if has_played == paused:
		has_played = not paused
		print("paused" if paused else "plays")
	for guard: StateyardNode in guards:
		if not paused:
			guard.set_variable("seconds", guard.get_variable("seconds") + delta)
	return false
