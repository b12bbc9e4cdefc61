// The NPC in XState 5. To spare XState work, its code changes the context in place, and inputs are no events.
import { and, assign, cancel, createActor, createMachine, not, raise, stateIn } from "xstate";
import { Pcg32 } from "./npc.mjs";

// Unlike a plain action, an assignment runs at once and in order.
const run = (code) => assign(({ context, event }) => {
    code(context.npc, event);
    return {};
});
const when = (test) => ({ context, event }) => test(context.npc, event);
const play = (clip) => run((npc) => npc.actor.play(clip));
const tire = (rate) => run((npc, { dt }) => npc.stamina = Math.min(Math.max(npc.stamina - rate * dt, 0), 100));
const again = (type, delay) => raise({ type }, { delay, id: type });
const hurt = run((npc, { damage }) => npc.health = Math.max(npc.health - damage, 0));
const annoy = (amountOf) => run((npc, event) => npc.anger = Math.min(npc.anger + amountOf(event), 100));
const toChase = { guard: when((npc) => npc.visible && npc.distance < 15), target: "Chase" };

const movement = {
    initial: "Routine",
    on: {
        hit: [{ guard: ({ event }) => event.stun, actions: hurt, target: ".Stunned", reenter: false }, { actions: hurt }],
        heal: { actions: run((npc, { amount }) => npc.health = Math.min(npc.health + amount, 100)) },
    },
    states: {
        Routine: {
            initial: "Idle",
            always: toChase,
            on: { noise: { guard: when((npc, { loudness }) => loudness > npc.distance), target: "Search" } },
            states: {
                Resume: { type: "history", target: "Idle" },
                Idle: {
                    entry: [play("idle"), run((npc) => npc.pause = npc.dice.between(2, 8) * 125)],
                    after: { pause: "Patrol" },
                    on: { frame: { actions: tire(-2) } },
                },
                Patrol: {
                    entry: [run((npc) => npc.leg = npc.actor.pathLength(npc.waypoint)), play("walk")],
                    on: { frame: { actions: [run((npc, { dt }) => npc.leg -= 1.5 * dt), tire(8)] } },
                    always: [
                        { guard: when((npc) => npc.stamina < 20), target: "Rest" },
                        { guard: when((npc) => npc.leg <= 0), actions: run((npc) => npc.waypoint = (npc.waypoint + 1) % 4), target: "Idle" },
                    ],
                },
                Rest: { entry: play("sit"), on: { frame: { actions: tire(-30) } }, always: { guard: when((npc) => npc.stamina > 50), target: "Patrol" } },
            },
        },
        Chase: {
            id: "Chase",
            entry: [play("run"), again("repath", 230)],
            exit: cancel("repath"),
            on: { frame: { actions: tire(10) }, repath: { actions: [run((npc) => npc.actor.repath(npc.distance)), again("repath", 230)] } },
            always: [
                { guard: and([when((npc) => npc.health < 30), not(stateIn("#Angry"))]), target: "Flee" },
                { guard: when((npc) => !npc.visible || npc.distance > 22), target: "Search" },
            ],
        },
        Search: { entry: play("look"), always: toChase, after: { 1300: "Routine.Resume" } },
        Flee: {
            entry: [play("run"), again("lookForCover", 610)],
            exit: cancel("lookForCover"),
            on: {
                frame: { actions: tire(25) },
                lookForCover: [{ guard: when((npc) => npc.actor.hasCover()), target: "Routine.Resume" }, { actions: again("lookForCover", 610) }],
            },
        },
        Stunned: { entry: play("stagger"), after: { 700: "Routine.Resume" } },
    },
};

const combat = {
    initial: "Holstered",
    states: {
        Holstered: { always: { guard: and([stateIn("#Chase"), when((npc) => npc.distance < 12)]), target: "Armed" } },
        Armed: {
            initial: "Aim",
            entry: play("draw"),
            exit: run((npc) => npc.aim = 0),
            always: { guard: not(stateIn("#Chase")), target: "Holstered" },
            states: {
                Aim: {
                    entry: run((npc) => npc.aim = 0),
                    on: { frame: [{ guard: stateIn("#Angry"), actions: run((npc, { dt }) => npc.aim += dt * 1.5) }, { actions: run((npc, { dt }) => npc.aim += dt * 2.5) }] },
                    always: { guard: when((npc) => npc.aim >= 1), target: "Fire" },
                },
                Fire: {
                    entry: again("shoot", 157),
                    exit: cancel("shoot"),
                    always: { guard: when((npc) => npc.ammo === 0), target: "Reload" },
                    on: { hit: "Aim", shoot: { actions: [run((npc) => npc.actor.shoot(npc.dice.between(5, 12), npc.distance) ?? --npc.ammo), again("shoot", 157)] } },
                },
                Reload: { entry: play("reload"), after: { 1100: { actions: run((npc) => npc.ammo = 4), target: "Aim" } } },
            },
        },
    },
};

const mood = {
    initial: "Calm",
    on: {
        frame: { actions: run((npc, { dt }) => npc.anger = Math.max(npc.anger - 12 * dt, 0)) },
        hit: { actions: annoy(({ damage }) => damage * 1.5) },
        taunt: { actions: annoy(() => 6) },
    },
    states: {
        Calm: { always: { guard: when((npc) => npc.anger > 15), target: "Wary" } },
        Wary: {
            entry: again("calmDown", 900),
            exit: cancel("calmDown"),
            always: { guard: when((npc) => npc.anger > 45), target: "Angry" },
            on: { calmDown: [{ guard: when((npc) => npc.anger < 10), target: "Calm" }, { actions: again("calmDown", 900) }] },
        },
        Angry: { id: "Angry", entry: run((npc) => npc.actor.bark(npc.dice.between(0, 2))), always: { guard: when((npc) => npc.anger < 30), target: "Wary" } },
    },
};

const machine = createMachine({ type: "parallel", context: ({ input }) => ({ npc: input }), states: { movement, combat, mood } },
    { delays: { pause: ({ context }) => context.npc.pause } });

// It is its own clock, which counts the game's time in nanoseconds.
export class InXState {
    now = 0;
    timers = [];
    distance = 30;
    stamina = 30;
    anger = 0;
    aim = 0;
    leg = 0;
    health = 60;
    waypoint = 0;
    ammo = 4;
    visible = false;
    pause = 0;

    constructor(actor, seed) {
        this.actor = actor;
        this.dice = new Pcg32(seed);
        this.running = createActor(machine, { input: this, clock: this }).start();
    }

    setTimeout(fire, milliseconds) { return this.timers[this.timers.length] = { fire, due: this.now + milliseconds * 1e6 }; }
    clearTimeout(timer) { this.timers = this.timers.filter((other) => other !== timer); }
    setDistance(distance) { this.distance = distance; }
    setVisible(visible) { this.visible = visible; }
    get(name) { return this[name]; }
    sendHit(damage, stun) { this.running.send({ type: "hit", damage, stun }); }
    sendNoise(loudness) { this.running.send({ type: "noise", loudness }); }
    sendHeal(amount) { this.running.send({ type: "heal", amount }); }
    sendTaunt() { this.running.send({ type: "taunt" }); }

    update(seconds) {
        const step = Math.floor(seconds * 1e9 + 0.5);
        const end = this.now + step;
        while (this.timers.some(({ due }) => due <= end)) {
            const next = this.timers.reduce((soonest, timer) => timer.due < soonest.due ? timer : soonest);
            this.clearTimeout(next);
            this.now = next.due;
            next.fire();
        }
        this.now = end;
        this.running.send({ type: "frame", dt: step / 1e9 });
    }
}
