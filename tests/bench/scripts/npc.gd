# The NPC written by hand, with one enum and one timer for each region. It has types, and few calls in a frame.
extends RefCounted

enum Move { IDLE, PATROL, REST, CHASE, SEARCH, FLEE, STUNNED }
enum Combat { HOLSTERED, AIM, FIRE, RELOAD }
enum Mood { CALM, WARY, ANGRY }

const MILLISECOND: int = 1_000_000
const NEVER: int = 1 << 62
const CLIPS: Array[String] = ["idle", "walk", "sit", "run", "look", "run", "stagger"]
const WAITS: Array[int] = [0, 0, 0, 230, 1300, 610, 700]

var actor: Object
var random: int
var now: int = 0
var move_due: int = NEVER
var combat_due: int = NEVER
var mood_due: int = NEVER
var distance: float = 30.0
var stamina: float = 30.0
var anger: float = 0.0
var aim: float = 0.0
var leg: float = 0.0
var health: int = 60
var waypoint: int = 0
var ammo: int = 4
var visible: bool = false
var move: Move = Move.IDLE
var resume: Move = Move.IDLE
var combat: Combat = Combat.HOLSTERED
var mood: Mood = Mood.CALM


func _init(host: Object) -> void:
	actor = host


func seed(number: int) -> void:
	random = (109 + number) * 6364136223846793005 + 109


# The generator that docs/language.md describes.
func between(low: int, high: int) -> int:
	var drawn: int = -1
	while drawn < 4294967296 % (high - low + 1):
		var top: int = int(random < 0)
		var rest: int = random & 0x7FFFFFFFFFFFFFFF
		var mixed: int = ((rest >> 18 | top << 45) ^ rest) >> 27 & 0xFFFFFFFF
		var turn: int = rest >> 59 | top << 4
		random = random * 6364136223846793005 + 109
		drawn = (mixed >> turn | mixed << (32 - turn & 31)) & 0xFFFFFFFF
	return low + drawn % (high - low + 1)


func start() -> void:
	enter_move(Move.IDLE)


func get_variable(variable: String) -> Variant:
	return get(variable)


func set_distance(value: float) -> void:
	distance = value


func set_visible(value: bool) -> void:
	visible = value


func send_hit(damage: int, stun: bool) -> void:
	health = maxi(health - damage, 0)
	anger = minf(anger + damage * 1.5, 100.0)
	if stun:
		enter_move(Move.STUNNED)
	if combat == Combat.FIRE:
		enter_combat(Combat.AIM)
	settle()


func send_noise(loudness: float) -> void:
	if move <= Move.REST and loudness > distance:
		enter_move(Move.SEARCH)
	settle()


func send_heal(amount: int) -> void:
	health = mini(health + amount, 100)
	settle()


func send_taunt() -> void:
	anger = minf(anger + 6.0, 100.0)
	settle()


func update(seconds: float) -> void:
	var step: int = roundi(seconds * 1e9)
	var end: int = now + step
	while move_due <= end or combat_due <= end or mood_due <= end:
		fire_timer()
	now = end
	var dt: float = step / 1e9
	if move == Move.IDLE:
		stamina = minf(stamina + 2.0 * dt, 100.0)
	elif move == Move.PATROL:
		leg -= 1.5 * dt
		stamina = maxf(stamina - 8.0 * dt, 0.0)
	elif move == Move.REST:
		stamina = minf(stamina + 30.0 * dt, 100.0)
	elif move == Move.CHASE:
		stamina = maxf(stamina - 10.0 * dt, 0.0)
	elif move == Move.FLEE:
		stamina = maxf(stamina - 25.0 * dt, 0.0)
	if combat == Combat.AIM:
		aim += dt * (1.5 if mood == Mood.ANGRY else 2.5)
	anger = maxf(anger - 12.0 * dt, 0.0)
	settle()


func fire_timer() -> void:
	now = mini(move_due, mini(combat_due, mood_due))
	if now == move_due:
		move_due += WAITS[move] * MILLISECOND
		if move == Move.CHASE:
			actor.repath(distance)
		elif move != Move.FLEE or actor.has_cover():
			enter_move(Move.PATROL if move == Move.IDLE else resume)
	elif now != combat_due:
		mood_due += 900 * MILLISECOND
		if anger < 10.0:
			enter_mood(Mood.CALM)
	elif combat == Combat.FIRE:
		combat_due += 157 * MILLISECOND
		actor.shoot(between(5, 12), distance)
		ammo -= 1
	else:
		ammo = 4
		enter_combat(Combat.AIM)
	settle()


func enter_move(next: Move) -> void:
	resume = move if move <= Move.REST else resume
	move = next
	if next == Move.PATROL:
		leg = actor.path_length(waypoint)
	actor.play(CLIPS[next])
	var wait: int = 125 * between(2, 8) if next == Move.IDLE else WAITS[next]
	move_due = now + wait * MILLISECOND if wait > 0 else NEVER


func enter_combat(next: Combat) -> void:
	if combat == Combat.HOLSTERED:
		actor.play("draw")
	combat = next
	combat_due = NEVER
	if next == Combat.FIRE:
		combat_due = now + 157 * MILLISECOND
	elif next == Combat.RELOAD:
		actor.play("reload")
		combat_due = now + 1100 * MILLISECOND
	else:
		aim = 0.0


func enter_mood(next: Mood) -> void:
	mood = next
	mood_due = now + 900 * MILLISECOND if next == Mood.WARY else NEVER
	if next == Mood.ANGRY:
		actor.bark(between(0, 2))


func settle() -> void:
	while true:
		var next_move: Move = move
		if move == Move.CHASE:
			if health < 30 and mood != Mood.ANGRY:
				next_move = Move.FLEE
			elif not visible or distance > 22.0:
				next_move = Move.SEARCH
		elif move == Move.PATROL and (stamina < 20.0 or leg <= 0.0):
			next_move = Move.REST if stamina < 20.0 else Move.IDLE
		elif move == Move.REST and stamina > 50.0:
			next_move = Move.PATROL
		elif visible and distance < 15.0 and move < Move.FLEE:
			next_move = Move.CHASE
		var next_combat: Combat = combat
		if combat == Combat.HOLSTERED:
			if move == Move.CHASE and distance < 12.0:
				next_combat = Combat.AIM
		elif combat == Combat.AIM and aim >= 1.0:
			next_combat = Combat.FIRE
		elif combat == Combat.FIRE and ammo == 0:
			next_combat = Combat.RELOAD
		elif move != Move.CHASE:
			next_combat = Combat.HOLSTERED
		var next_mood: Mood = mood
		if mood == Mood.CALM:
			if anger > 15.0:
				next_mood = Mood.WARY
		elif mood == Mood.WARY:
			if anger > 45.0:
				next_mood = Mood.ANGRY
		elif anger < 30.0:
			next_mood = Mood.WARY
		if next_move == move and next_combat == combat and next_mood == mood:
			return
		if move == Move.PATROL and next_move == Move.IDLE:
			waypoint = (waypoint + 1) % 4
		if next_move != move:
			enter_move(next_move)
		if next_combat != combat:
			enter_combat(next_combat)
		if next_mood != mood:
			enter_mood(next_mood)
