extends "check.gd"

var heard: Array = []


class Host extends Node:
	var sounds: Array = []

	func play_sound(sound: String) -> void:
		sounds.append(sound)

	func distance_to(x: float) -> float:
		return x * 3


class WrongHost extends Node:
	func play_sound() -> void:
		pass

	func distance_to(x: float, factor: float = 3) -> float:
		return x * factor


func run() -> void:
	check_values()
	check_signals()
	check_missing_methods()
	check_changing_host()
	check_upgrade()
	check_seed_and_save()
	await check_update_modes()


func add_sentry(properties: Dictionary = {}, host: Node = Host.new()) -> StateyardNode:
	var node: StateyardNode = StateyardNode.new()
	node.machine = load("res://sentry.machine.json")
	for property: String in properties:
		node.set(property, properties[property])
	heard = []
	node.entered.connect(func(state: String) -> void: heard.append("+" + state))
	node.exited.connect(func(state: String) -> void: heard.append("-" + state))
	node.restored.connect(func(state: String) -> void: heard.append("=" + state))
	node.emitted.connect(func(event: String, fields: Dictionary) -> void: heard.append([event, fields]))
	node.faulted.connect(func(fault: Dictionary) -> void: heard.append(fault.message))
	host.add_child(node)
	root.add_child(host)
	return node


func check_values() -> void:
	var node: StateyardNode = add_sentry({"constants/armour": 2, "initial_values/health": 10, "initial_values/held": "gem",
			"initial_values/bag": ["key"]})
	var shown: Dictionary = {}
	for property: Dictionary in node.get_property_list():
		shown[property.name] = property.hint_string
	expect(shown["initial_values/held"], "key,gem")
	expect(node.property_get_revert("constants/armour"), 1)
	expect(node.values.has("health"), false)
	expect(["armour", "health", "held", "bag"].map(node.get_variable), [2, 10, "gem", ["key"]])
	expect([node.set_variable("health", 50), node.set_variable("seconds", 1)], [true, true])
	expect([node.set_variable("health", 500), node.set_variable("armour", 3)], [false, false])
	expect(node.instance.get_health(), 50)
	expect(add_sentry().get_variable("armour"), 1)
	expect(add_sentry({"initial_values/bag": ["gem", null, null]}).get_variable("bag"), ["key", "gem"])


func check_signals() -> void:
	var node: StateyardNode = add_sentry()
	expect(node.send("hit", {"damage": 4}), StateyardNode.Outcome.TAKEN)
	expect(heard, ["+Calm", "-Calm", ["hurt", {"left": 7}], "+Angry"])
	expect(node.get_parent().sounds, ["growl"])
	expect(node.send("hit"), StateyardNode.Outcome.IGNORED)
	node.update(1)
	expect(node.is_active("Calm"), true)
	expect(node.send("hit", {"damage": 99}), StateyardNode.Outcome.FAULTED)
	expect(heard.any(func(one: Variant) -> bool: return str(one).contains("health")), true)


func check_missing_methods() -> void:
	var node: StateyardNode = add_sentry({}, Node.new())
	expect(node.active_leaves(), PackedStringArray())
	expect(heard.size(), 1)
	expect([heard[0].contains("func play_sound("), heard[0].contains("func distance_to(")], [true, true])
	expect(add_sentry({}, WrongHost.new()).instance.missing_functions(), PackedStringArray(["func play_sound(name: String) -> void"]))
	var other: Host = Host.new()
	root.add_child(other)
	add_sentry({"host": other}, Node.new()).send("hit")
	expect(other.sounds, ["growl"])


func check_changing_host() -> void:
	var hosts: Array[Host] = [Host.new(), Host.new(), Host.new()]
	hosts.map(root.add_child)
	var node: StateyardNode = StateyardNode.new()
	node.machine = load("res://sentry.machine.json")
	node.set_variable("health", 90)
	for change: Callable in [hosts[0].add_child.bind(node), node.reparent.bind(hosts[1]), node.set.bind("host", hosts[2])]:
		change.call()
		node.send("hit")
		node.update(1)
	expect(hosts.map(func(host: Host) -> int: return host.sounds.size()), [1, 1, 1])


func check_upgrade() -> void:
	var node: StateyardNode = add_sentry()
	node.instance.bind("playSound", func(sound: String) -> void: heard.append(sound))
	node.adopt(node.prepare_upgrade(node.machine)["instance"])
	node.send("hit", {"damage": 4})
	expect(heard, ["+Calm", "-Calm", ["hurt", {"left": 7}], "growl", "+Angry"])


func check_seed_and_save() -> void:
	var nodes: Array[StateyardNode] = [add_sentry({"random_seed": 7}), add_sentry(), add_sentry(), add_sentry()]
	nodes[1].seed(7)
	var luck: Array = nodes.map(func(node: StateyardNode) -> int:
		node.send("hit", {"damage": 4})
		return node.get_variable("luck"))
	expect([luck[0] == luck[1], luck[0] == luck[2] and luck[2] == luck[3]], [true, false])
	var loaded: StateyardNode = add_sentry({"autostart": false})
	expect(loaded.restore(nodes[0].save().slice(1)).error.is_empty(), false)
	expect(loaded.restore(nodes[0].save()).error, "")
	expect([heard, loaded.get_variable("health"), loaded.get_parent().sounds], [["=Angry"], 7, []])


func check_update_modes() -> void:
	Engine.physics_ticks_per_second = 2
	var nodes: Array = StateyardNode.UpdateMode.values().map(func(mode: int) -> Node: return add_sentry({"update_mode": mode}))
	await frames(45)
	var seconds: Array = nodes.map(func(node: Node) -> float: return snappedf(node.get_variable("seconds"), 0.25))
	expect([seconds[0], seconds[1] in [0.5, 1.0], seconds[2]], [0.75, true, 0.0])
