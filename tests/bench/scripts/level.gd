# The same as level.mjs, whose inputs it reads. Its arguments are the implementation, the units and the frames.
extends SceneTree

enum Event { NONE, HIT, STUNNING_HIT, NOISE, HEAL, TAUNT }

const Guard = preload("res://guard.gd")
const HandWritten = preload("res://npc.gd")


class Actor:
	var sum: int = 0

	func mix(number: int) -> void:
		sum = (sum * 31 + number) & 0xFFFFFFF

	func play(clip: String) -> void:
		mix(clip.unicode_at(0) + clip.length())

	func shoot(damage: int, distance: float) -> void:
		mix(200 + damage + int(distance * 100))

	func repath(distance: float) -> void:
		mix(300 + int(distance * 100))

	func bark(line: int) -> void:
		mix(400 + line)

	func has_cover() -> bool:
		mix(600)
		return sum >> 9 & 1 == 1

	func path_length(waypoint: int) -> float:
		mix(500 + waypoint)
		return 0.5 + (sum >> 9 & 7) * 0.25


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var inputs: PackedFloat32Array = FileAccess.get_file_as_bytes("res://inputs.bin").to_float32_array()
	var actors: Array[Actor] = []
	var units: Array[RefCounted] = []
	for number: int in int(arguments[1]):
		actors.append(Actor.new())
		units.append(Guard.new(actors[-1]) if arguments[0] == "generated" else HandWritten.new(actors[-1]) as RefCounted)
		units[-1].seed(number)
		units[-1].start()
	var before: int = Time.get_ticks_usec()
	for frame: int in int(arguments[2]):
		play_frame(units, inputs, 4 * units.size() * frame)
	var nanoseconds: float = (Time.get_ticks_usec() - before) * 1000.0 / units.size() / int(arguments[2])
	var total: Actor = Actor.new()
	for at: int in units.size():
		total.mix(actors[at].sum)
		for variable: String in ["stamina", "anger", "aim", "leg", "health", "ammo"]:
			total.mix(int(units[at].get_variable(variable) * 1e6))
	print(nanoseconds, " ", total.sum)
	quit()


func play_frame(units: Array[RefCounted], inputs: PackedFloat32Array, at: int) -> void:
	for unit: RefCounted in units:
		unit.set_distance(inputs[at])
		unit.set_visible(inputs[at + 1] == 1.0)
		if inputs[at + 2] != 0.0:
			send_event(unit, int(inputs[at + 2]), int(inputs[at + 3]))
		unit.update(1.0 / 60.0)
		at += 4


func send_event(unit: RefCounted, event: int, amount: int) -> void:
	if event <= Event.STUNNING_HIT:
		unit.send_hit(amount, event == Event.STUNNING_HIT)
	elif event == Event.NOISE:
		unit.send_noise(amount * 1.25)
	elif event == Event.HEAL:
		unit.send_heal(amount)
	else:
		unit.send_taunt()
