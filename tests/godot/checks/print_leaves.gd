extends SceneTree


func _initialize() -> void:
	quit()
	var instance: RefCounted = load(OS.get_cmdline_user_args()[0]).instantiate()
	if instance != null:
		instance.start()
		print(", ".join(instance.active_leaves()))
