# Prints the names that a generated class inherits or could hide, and what its getters and setters must not be called.
extends SceneTree


func _initialize() -> void:
	for member: Dictionary in ClassDB.class_get_method_list("RefCounted") + ClassDB.class_get_signal_list("RefCounted"):
		print(member.name, " ", member.name.trim_prefix("get_").trim_prefix("set_").to_camel_case())
	for type: int in TYPE_MAX:
		print(type_string(type))
	print(" ".join(ClassDB.class_get_integer_constant_list("RefCounted") + Engine.get_singleton_list()))
	quit()
