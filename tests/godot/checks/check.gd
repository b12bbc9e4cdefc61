# A check prints what is not as expected, and "passed" when it has come to its end.
extends SceneTree


func _initialize() -> void:
	# A script error ends a function without a word to its caller.
	create_timer(120).timeout.connect(quit.bind(1))
	await process_frame
	await call("run")
	print("passed")
	quit()


func expect(given: Variant, wanted: Variant) -> void:
	if given != wanted:
		push_error("expected %s, but got %s" % [wanted, given])


func frames(count: int) -> void:
	for _frame: int in count:
		await process_frame


func press(key: Key, is_pressed: bool = true) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)


func add_scene(path: String) -> Node2D:
	var scene: Node2D = load(path).instantiate()
	root.add_child(scene)
	return scene
