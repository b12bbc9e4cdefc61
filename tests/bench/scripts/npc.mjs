// The NPC of ../frames/npc.h in JavaScript: its game, and the hand-written version.

export const Event = { none: 0, hit: 1, stunningHit: 2, noise: 3, heal: 4, taunt: 5 };
const millisecond = 1e6;

// The generator that docs/language.md describes, in two halves.
export class Pcg32 {
    constructor(seed) {
        this.high = 0;
        this.low = seed + 109;
        this.next();
    }

    next() {
        const { high, low } = this;
        const carry = Math.floor((Math.floor(((low & 0xffff) * 0x4c957f2d + 109) / 0x10000) + (low >>> 16) * 0x4c957f2d) / 0x10000);
        this.low = (Math.imul(low, 0x4c957f2d) + 109) | 0;
        this.high = (carry + Math.imul(low, 0x5851f42d) + Math.imul(high, 0x4c957f2d)) | 0;
        const mixed = (low ^ (low >>> 18 | high << 14)) >>> 27 | (high ^ high >>> 18) << 5;
        return (mixed >>> (high >>> 27) | mixed << -(high >>> 27)) >>> 0;
    }

    between(low, high) {
        const choices = high - low + 1;
        let drawn = this.next();
        while (drawn < choices && drawn < 2 ** 32 % choices)
            drawn = this.next();
        return (low + drawn % choices) | 0;
    }
}

// For each unit in each frame: the distance, whether the player is visible, an event, and its amount.
export function writeScript(units, frames) {
    const script = new Float32Array(4 * units * frames);
    for (let unit = 0; unit < units; ++unit) {
        const dice = new Pcg32(1_000_000 + unit);
        let [centimetres, speed, visible] = [dice.between(200, 4000), 0, dice.between(0, 3) !== 0];
        for (let frame = 0; frame < frames; ++frame) {
            speed = dice.between(0, 39) === 0 ? dice.between(-10, 8) : speed;
            visible = dice.between(0, visible ? 299 : 89) === 0 ? !visible : visible;
            centimetres = Math.min(Math.max(centimetres + speed, 100), 6000);
            const roll = dice.between(0, 999);
            const event = [22, 24, 74, 84, 100].findIndex((limit) => roll < limit) + 1;
            script.set([centimetres * 0.01, Number(visible), event, dice.between(1, 16)], 4 * (units * frame + unit));
        }
    }
    return script;
}

// The unit in the engine. It keeps a checksum of the calls that it gets.
export class Actor {
    hash = 0;

    mix(number) { this.hash = (Math.imul(this.hash, 31) + number) & 0xfffffff; }
    play(clip) { this.mix(clip.charCodeAt(0) + clip.length); }
    shoot(damage, range) { this.mix(200 + damage + (range * 100 | 0)); }
    repath(range) { this.mix(300 + (range * 100 | 0)); }
    bark(line) { this.mix(400 + line); }
    hasCover() { return this.mix(600), (this.hash >> 9 & 1) === 1; }
    pathLength(waypoint) { return this.mix(500 + waypoint), 0.5 + (this.hash >> 9 & 7) * 0.25; }
}

const Move = { idle: 0, patrol: 1, rest: 2, chase: 3, search: 4, flee: 5, stunned: 6 };
const Combat = { holstered: 0, aim: 1, fire: 2, reload: 3 };
const Mood = { calm: 0, wary: 1, angry: 2 };

// One number and one timer for each region.
export class HandWritten {
    now = 0;
    moveDue = Infinity;
    combatDue = Infinity;
    moodDue = Infinity;
    distance = 30;
    stamina = 30;
    anger = 0;
    aim = 0;
    leg = 0;
    health = 60;
    waypoint = 0;
    ammo = 4;
    visible = false;
    move = Move.idle;
    resume = Move.idle;
    combat = Combat.holstered;
    mood = Mood.calm;

    constructor(actor, seed) {
        this.actor = actor;
        this.dice = new Pcg32(seed);
        this.enterMove(Move.idle);
    }

    setDistance(distance) { this.distance = distance; }
    setVisible(visible) { this.visible = visible; }
    get(name) { return this[name]; }

    sendHit(damage, stun) {
        this.health = Math.max(this.health - damage, 0);
        this.anger = Math.min(this.anger + damage * 1.5, 100);
        if (stun)
            this.enterMove(Move.stunned);
        if (this.combat === Combat.fire)
            this.enterCombat(Combat.aim);
        this.settle();
    }

    sendNoise(loudness) {
        if (this.move <= Move.rest && loudness > this.distance)
            this.enterMove(Move.search);
        this.settle();
    }

    sendHeal(amount) {
        this.health = Math.min(this.health + amount, 100);
        this.settle();
    }

    sendTaunt() {
        this.anger = Math.min(this.anger + 6, 100);
        this.settle();
    }

    update(seconds) {
        const step = Math.floor(seconds * 1e9 + 0.5);
        const end = this.now + step;
        while (this.moveDue <= end || this.combatDue <= end || this.moodDue <= end)
            this.fireTimer();
        this.now = end;
        const dt = step / 1e9;
        switch (this.move) {
        case Move.idle: this.stamina = Math.min(this.stamina + 2 * dt, 100); break;
        case Move.patrol: this.leg -= 1.5 * dt; this.stamina = Math.max(this.stamina - 8 * dt, 0); break;
        case Move.rest: this.stamina = Math.min(this.stamina + 30 * dt, 100); break;
        case Move.chase: this.stamina = Math.max(this.stamina - 10 * dt, 0); break;
        case Move.flee: this.stamina = Math.max(this.stamina - 25 * dt, 0); break;
        }
        if (this.combat === Combat.aim)
            this.aim += dt * (this.mood === Mood.angry ? 1.5 : 2.5);
        this.anger = Math.max(this.anger - 12 * dt, 0);
        this.settle();
    }

    fireTimer() {
        this.now = Math.min(this.moveDue, this.combatDue, this.moodDue);
        if (this.now === this.moveDue) {
            this.moveDue += (this.move === Move.chase ? 230 : 610) * millisecond;
            if (this.move === Move.chase)
                this.actor.repath(this.distance);
            else if (this.move !== Move.flee || this.actor.hasCover())
                this.enterMove(this.move === Move.idle ? Move.patrol : this.resume);
        } else if (this.now !== this.combatDue) {
            this.moodDue += 900 * millisecond;
            if (this.anger < 10)
                this.enterMood(Mood.calm);
        } else if (this.combat === Combat.fire) {
            this.combatDue += 157 * millisecond;
            this.actor.shoot(this.dice.between(5, 12), this.distance);
            --this.ammo;
        } else {
            this.ammo = 4;
            this.enterCombat(Combat.aim);
        }
        this.settle();
    }

    enterMove(next) {
        this.resume = this.move <= Move.rest ? this.move : this.resume;
        this.move = next;
        let wait = Infinity;
        switch (next) {
        case Move.idle: this.actor.play("idle"); wait = 125 * this.dice.between(2, 8); break;
        case Move.patrol: this.leg = this.actor.pathLength(this.waypoint); this.actor.play("walk"); break;
        case Move.rest: this.actor.play("sit"); break;
        case Move.chase: this.actor.play("run"); wait = 230; break;
        case Move.search: this.actor.play("look"); wait = 1300; break;
        case Move.flee: this.actor.play("run"); wait = 610; break;
        case Move.stunned: this.actor.play("stagger"); wait = 700; break;
        }
        this.moveDue = this.now + wait * millisecond;
    }

    enterCombat(next) {
        if (this.combat === Combat.holstered)
            this.actor.play("draw");
        this.combat = next;
        this.combatDue = this.now + (next === Combat.fire ? 157 : next === Combat.reload ? 1100 : Infinity) * millisecond;
        if (next === Combat.reload)
            this.actor.play("reload");
        else if (next !== Combat.fire)
            this.aim = 0;
    }

    enterMood(next) {
        this.mood = next;
        this.moodDue = next === Mood.wary ? this.now + 900 * millisecond : Infinity;
        if (next === Mood.angry)
            this.actor.bark(this.dice.between(0, 2));
    }

    nextMove() {
        const move = this.move;
        if (move === Move.patrol && (this.stamina < 20 || this.leg <= 0))
            return this.stamina < 20 ? Move.rest : Move.idle;
        if (move === Move.rest && this.stamina > 50)
            return Move.patrol;
        if (move === Move.chase)
            return this.health < 30 && this.mood !== Mood.angry ? Move.flee : !this.visible || this.distance > 22 ? Move.search : move;
        return move < Move.flee && this.visible && this.distance < 15 ? Move.chase : move;
    }

    nextCombat() {
        const combat = this.combat;
        if (combat === Combat.holstered)
            return this.move === Move.chase && this.distance < 12 ? Combat.aim : combat;
        if (combat === Combat.aim && this.aim >= 1)
            return Combat.fire;
        if (combat === Combat.fire && this.ammo === 0)
            return Combat.reload;
        return this.move === Move.chase ? combat : Combat.holstered;
    }

    nextMood() {
        if (this.mood === Mood.angry)
            return this.anger < 30 ? Mood.wary : Mood.angry;
        return this.anger > (this.mood === Mood.calm ? 15 : 45) ? this.mood + 1 : this.mood;
    }

    settle() {
        for (;;) {
            const move = this.nextMove();
            const combat = this.nextCombat();
            const mood = this.nextMood();
            if (move === this.move && combat === this.combat && mood === this.mood)
                return;
            if (this.move === Move.patrol && move === Move.idle)
                this.waypoint = (this.waypoint + 1) % 4;
            if (move !== this.move)
                this.enterMove(move);
            if (combat !== this.combat)
                this.enterCombat(combat);
            if (mood !== this.mood)
                this.enterMood(mood);
        }
    }
}
