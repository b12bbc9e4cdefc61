// level.mjs IMPLEMENTATION UNITS FRAMES FOLDER plays the NPC, and prints the nanoseconds of one unit's frame and a
// checksum. The folder has the generated guard.js, and gets the inputs for level.gd.
import fs from "node:fs";
import { Actor, Event, HandWritten, writeScript } from "./npc.mjs";
import { InXState } from "./npc_xstate.mjs";

const [implementation, units, frames, folder] = process.argv.slice(2).map((word) => Number(word) || word);
const { default: Guard } = await import(`${folder}/guard.js`);
const script = writeScript(units, frames);
fs.writeFileSync(`${folder}/inputs.bin`, script);

function spawn(actor, seed) {
    if (implementation !== "generated")
        return new { hand: HandWritten, xstate: InXState }[implementation](actor, seed);
    const guard = new Guard(actor);
    guard.seed(seed);
    guard.start();
    return guard;
}

function playFrame(all, at) {
    for (const unit of all) {
        const amount = script[at + 3] | 0;
        unit.setDistance(script[at]);
        unit.setVisible(script[at + 1] === 1);
        switch (script[at + 2] | 0) {
        case Event.hit: unit.sendHit(amount, false); break;
        case Event.stunningHit: unit.sendHit(amount, true); break;
        case Event.noise: unit.sendNoise(amount * 1.25); break;
        case Event.heal: unit.sendHeal(amount); break;
        case Event.taunt: unit.sendTaunt(); break;
        }
        unit.update(1 / 60);
        at += 4;
    }
}

// The first round warms the compiler up.
for (const isTimed of [false, true]) {
    const actors = Array.from({ length: units }, () => new Actor());
    const all = actors.map(spawn);
    const before = performance.now();
    for (let frame = 0; frame < frames; ++frame)
        playFrame(all, 4 * units * frame);
    const nanoseconds = (performance.now() - before) * 1e6 / units / frames;
    const sum = new Actor();
    all.forEach((unit, at) => [actors[at].hash, ...["stamina", "anger", "aim", "leg", "health", "ammo"].map((name) => unit.get(name) * 1e6 | 0)].forEach((part) => sum.mix(part)));
    if (isTimed)
        console.log(nanoseconds, sum.hash);
}
