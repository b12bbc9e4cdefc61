extends RefCounted
## Numbers the game's machines and nodes for the editor, and gives a machine a new version.

const CommandLine = preload("../command_line.gd")
const MOST_KINDS_OF_CHANGE: int = 100

## By their number, less one. They stay loaded, so that a node which is made later has the edited version too.
var machines: Array[StateyardMachine] = []
## By number, in rising order.
var nodes: Dictionary[int, Node] = {}
var _numbers: Dictionary[Node, int] = {}
var _last_number: int = 0


func add(node: Node) -> void:
	remove(node)
	if node.machine == null or node.machine.code == null:
		return
	if not machines.has(node.machine):
		machines.append(node.machine)
	_last_number += 1
	nodes[_last_number] = node
	_numbers[node] = _last_number


func remove(node: Node) -> void:
	nodes.erase(_numbers.get(node, 0))
	_numbers.erase(node)


## Null if it is gone.
func instance_of(number: int) -> RefCounted:
	return nodes[number].instance if nodes.has(number) else null


func numbers_of(machine: StateyardMachine) -> Array[int]:
	return nodes.keys().filter(func(number: int) -> bool: return nodes[number].machine == machine)


## All its nodes get the new version, or none does. The result has what the protocol's reply needs.
func reload(machine: StateyardMachine, text: String, used_texts: Dictionary) -> Dictionary:
	var path: String = machine.resource_path if machine.resource_path.ends_with(".machine.json") else "res://game.machine.json"
	var command: CommandLine = CommandLine.new()
	command.generate(path, used_texts.merged({path.get_file(): text}, true))
	if command.code == "":
		return refusal(command.messages)
	var version: StateyardMachine = StateyardMachine.new()
	version.compile(command.code)
	var upgrades: Dictionary = {}
	var changes: Dictionary = {}
	for number: int in numbers_of(machine):
		var upgrade: Dictionary = nodes[number].prepare_upgrade(version)
		if upgrade["error"] != "":
			return refusal(["%s: %s" % [nodes[number].get_path(), upgrade["error"]]])
		upgrades[nodes[number]] = upgrade["instance"]
		for change: String in upgrade["changes"]:
			if changes.has(change) or changes.size() < MOST_KINDS_OF_CHANGE:
				changes[change] = changes.get(change, 0) + 1
	machine.code = version.code
	machine.variables = version.variables
	for node: Node in upgrades:
		node.adopt(upgrades[node])
	for fresh: RefCounted in upgrades.values():
		fresh.adapter_announce()
	return {"is_accepted": true, "messages": [], "instances": upgrades.size(), "changes": changes}


static func refusal(messages: PackedStringArray) -> Dictionary:
	return {"is_accepted": false, "messages": messages, "instances": 0, "changes": {}}
