extends Node2D
## The door follows its machine through a signal, so the machine needs no function.

@onready var machine: StateyardNode = $Machine


func _on_entered(state: String) -> void:
	($State as Label).text = state
	create_tween().tween_property($Leaf, "scale:y", 0.1 if state == "Open" else 1.0, 0.25)
