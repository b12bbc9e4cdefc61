extends "check.gd"


func run() -> void:
	var enemy: Node2D = add_scene("res://enemy.tscn")
	await frames(60)
	expect(roundi(enemy.position.x), 100)
	await frames(90)
	expect(roundi(enemy.position.x / 10), 15)
	press(KEY_SPACE)
	await frames(2)
	var stunned_at: float = enemy.position.x
	await frames(30)
	expect(enemy.machine.active_leaves(), PackedStringArray(["Stunned"]))
	expect(enemy.position.x, stunned_at)
