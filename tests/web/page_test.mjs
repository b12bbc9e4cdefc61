// Plays exported pages in Chromium. With STATEYARD_PICTURES set to a folder, it leaves screenshots there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./chromium.mjs";

const samples = path.join(import.meta.dirname, "../../samples");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "stateyard-"));
const browser = await launchBrowser();
const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };
after(() => browser.close().then(() => fs.rmSync(folder, { recursive: true })));

const stateyard = (...words) => execFileSync(process.env.STATEYARD_CLI, words, { encoding: "utf8", stdio: "pipe" });

class Player {
    static async open(machine, device = { viewport: { width: 1280, height: 800 } }) {
        const file = path.join(folder, "page.html");
        stateyard("export", machine, "-o", file);
        const page = await (await browser.newContext({ ...device, offline: true, reducedMotion: "reduce" })).newPage();
        const player = Object.assign(new Player(), { machine, page, problems: [] });
        page.setDefaultTimeout(20_000);
        page.on("pageerror", (error) => player.problems.push(error.message));
        page.on("console", (message) => player.problems.push(message.text()));
        page.on("request", (request) => /^(data|blob):|page\.html$/.test(request.url()) || player.problems.push(request.url()));
        await page.addInitScript("Math.random = () => 0.25");
        await page.clock.install({ time: 0 });
        await page.clock.pauseAt(10_000);
        await page.goto(pathToFileURL(file).href);
        return player;
    }

    static sample(name, device) {
        return Player.open(path.join(samples, name, `${name}.machine.json`), device);
    }

    active = () => this.page.textContent("#active");
    button = (name) => this.page.getByRole("button", { name, exact: true });
    event = (name) => this.page.locator("#moves").getByRole("button", { name, exact: true });
    item = (name) => this.page.locator(`#stage [data-name="${name}"]`);
    lit = () => this.page.locator(".light:visible").evaluateAll((lights) => lights.map((light) => light.dataset.path));

    async picture(name) {
        for (const colorScheme of process.env.STATEYARD_PICTURES ? ["dark", "light"] : []) {
            await this.page.emulateMedia({ colorScheme });
            await this.page.screenshot({ path: path.join(process.env.STATEYARD_PICTURES, `${name}-${colorScheme}.png`), fullPage: true });
        }
    }

    // The run ends in the same states on the real runtime.
    async finish() {
        assert.ok(await this.page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
        await this.button("Copy my run").click();
        const scenario = await this.page.inputValue("#scenario-text");
        assert.match(scenario, /^expect in /m);
        fs.writeFileSync(path.join(folder, "run.scenario"), scenario);
        stateyard("run", this.machine, path.join(folder, "run.scenario"));
        assert.deepEqual(this.problems, []);
        await this.page.context().close();
        return scenario;
    }
}

test("the keypad is unlocked by keyboard alone", async () => {
    const player = await Player.sample("keypad-lock");
    const { keyboard } = player.page;
    await keyboard.type("c9");
    assert.match((await player.lit()).at(-1), /GotC9$/);
    await keyboard.type("4");
    assert.equal(await player.active(), "Unlocked");
    await player.picture("keypad");
    await keyboard.press("Enter");
    assert.match(await player.active(), /Idle$/);
    while (await player.page.evaluate("document.activeElement.id") !== "undo")
        await keyboard.press("Tab");
    await keyboard.press("Enter");
    assert.deepEqual(await player.lit(), ["Unlocked"]);
    assert.doesNotMatch(await player.finish(), /doorOpened/);
});

test("the river is crossed by touch on a phone, after a mistake is undone", async () => {
    const player = await Player.sample("river-crossing", phone);
    const start = await player.active();
    await player.item("Wolf").tap();
    assert.notEqual(await player.active(), start);
    await player.button("Undo").tap();
    assert.equal(await player.active(), start);
    for (const name of ["Goat", "Ferryman", "Wolf", "Goat"])
        await player.item(name).tap();
    await player.picture("river-phone");
    for (const name of ["Cabbage", "Ferryman", "Goat"])
        await player.item(name).tap();
    assert.equal(await player.active(), "Solved");
    await player.finish();
});

test("the adventure is played on its stage, and begins again", async () => {
    const player = await Player.sample("adventure");
    const start = await player.active();
    await player.item("Signpost").click();
    await player.button("Restart").click();
    assert.equal(await player.active(), start);
    assert.match(await player.event("slayDragon").getAttribute("class"), /idle/);
    for (const name of ["Gate", "Take the sword", "Dragon"])
        await player.item(name).click();
    assert.match(await player.page.innerText("#variables"), /bag\s+sword, book/);
    await player.picture("adventure");
    for (const name of ["Open book", "First door"])
        await player.item(name).click();
    assert.equal(await player.active(), "GameEnds");
    assert.ok(await player.page.isVisible("#finished"));
    await player.finish();
});

test("the dungeon is won, with its timers and its chance", async () => {
    const player = await Player.sample("dungeon");
    const answers = { Swipe: "block", Smash: "dodge", Open: "strike" };
    const fight = async (foe) => {
        for (let stance; (stance = new RegExp(`${foe}/Fight/Fighting/(?:Attack/)?(\\w+)`).exec(await player.active())?.[1]);)
            await (stance in answers ? player.event(`${foe}.${answers[stance]}`).click() : player.page.clock.runFor(500));
    };
    const walkthrough = fs.readFileSync(path.join(samples, "dungeon/dungeon.walkthrough.scenario"), "utf8");
    for (const [, event, foe] of walkthrough.matchAll(/^send (?!Rat|Skeleton|Dragon)(.+)|^choose (\w+)/gm)) {
        if (foe === "Skeleton")
            await player.picture("dungeon");
        await (foe ? fight(foe) : player.event(event).click());
    }
    assert.equal(await player.active(), "Escaped");
    assert.match(await player.finish(), /^seed \d+$[^]*^wait /m);
});

test("a designer's text stays text, inputs can be set, time can be paused and an error is shown", async () => {
    const text = `<!--<script></script><img src=x onerror=alert(1)> "$&" \\ /* data */ 門`;
    const name = text.replaceAll("/", "|");
    const machine = path.join(folder, "odd.machine.json");
    fs.writeFileSync(machine, JSON.stringify({
        stateyard: 1, name: text, note: text,
        variables: [{ name: "said", type: "string" }, { name: "near", type: "float", input: true }, { name: "n", type: "int" }, { name: "seen", type: "bool", input: true }],
        events: [{ name: "say", fields: [{ name: "line", type: "string" }] }],
        stage: { items: [{ name: "Sign", kind: "button", text, send: "<b>" }] },
        states: [
            { name: "Start", transitions: [{ on: "<b>", to: name, do: `log(${JSON.stringify(text)})` }] },
            { name, transitions: [{ on: "say", do: "said = event.line" }, { if: "near > 2.5", to: "Near" }] },
            { name: "Near", transitions: [{ after: "1s", to: "Late" }] },
            { name: "Late", transitions: [{ on: "<b>", do: "n = 1 % n" }] },
        ],
    }));
    const player = await Player.open(machine);
    const { page } = player;
    await player.item("Sign").click();
    await page.getByLabel("line").fill('a "b" # c');
    await page.keyboard.press("Enter");
    assert.deepEqual([await page.title(), await page.textContent("#note"), await page.textContent("#log .log"), await player.item("Sign").textContent()], Array(4).fill(text));
    assert.deepEqual([await player.active(), await page.textContent("#variables dd")], [name, 'a "b" # c']);
    await player.picture("text");
    await page.getByLabel("near").fill("2.75");
    await player.button("Pause").click();
    await page.clock.runFor(2000);
    assert.equal(await player.active(), "Near");
    await page.getByLabel("seen").check();
    await page.keyboard.press("Control+z");
    assert.equal(await page.getByLabel("seen").isChecked(), false);
    await player.button("Resume").click();
    await page.clock.runFor(1100);
    await player.event("<b>").click();
    assert.match(await page.textContent("#fault"), /Late.*zero/);
    await page.keyboard.press("Control+z");
    assert.equal(await page.textContent("#fault"), "");
    await player.finish();
});
