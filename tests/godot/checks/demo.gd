# Plays the demo with the arrow keys.
extends "check.gd"


func walk(key: Key, frame_count: int) -> void:
	press(key)
	await frames(frame_count)
	press(key, false)


func run() -> void:
	var demo: Node2D = add_scene("res://demo/demo.tscn")
	var enemy: StateyardNode = demo.get_node("Enemy/Machine")
	var door: StateyardNode = demo.get_node("Door/Machine")
	expect(door.get_variable("openTime"), 2.0)
	await walk(KEY_RIGHT, 85)
	expect(enemy.is_active("Chase"), true)
	await enemy.emitted
	await frames(1)
	expect(demo.get_node("Message").text.begins_with("Caught!"), true)
	enemy.update_mode = StateyardNode.UpdateMode.MANUAL
	await walk(KEY_RIGHT, 240)
	expect([door.is_active("Locked"), demo.has_won], [true, false])
	await walk(KEY_LEFT, 35)
	await walk(KEY_DOWN, 45)
	await walk(KEY_UP, 45)
	await walk(KEY_RIGHT, 70)
	expect([door.is_active("Open"), demo.has_won], [true, true])
	await frames(120)
	expect(demo.get_node("Door/State").text, "Shut")
