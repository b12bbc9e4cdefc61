// Installs the web package from its tarball in a new project, and follows its guide.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { build, createServer, preview } from "vite";
import { launchBrowser } from "./chromium.mjs";

const checkout = path.join(import.meta.dirname, "../..");
const root = fs.mkdtempSync(path.join(os.tmpdir(), "stateyard game "));
const options = { root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 }, preview: { host: "127.0.0.1", port: 0 } };
const browser = await launchBrowser();
process.env.STATEYARD_LINK_HOME = root;
after(() => browser.close().then(() => fs.rmSync(root, { recursive: true })));

const read = (name) => fs.readFileSync(path.resolve(root, name), "utf8");
const write = (name, text) => fs.writeFileSync(path.join(root, name), text);
const games = () => fs.readdirSync(path.join(root, "stateyard-games"));

function run(program, ...words) {
    const { status, stdout, stderr } = spawnSync(program, words, { cwd: root, encoding: "utf8" });
    return status === 0 ? "" : `failed: ${stdout}${stderr}`;
}

async function until(condition) {
    for (let left = 400; !await condition(); await setTimeout(50))
        assert.ok(--left > 0, `never true: ${condition}`);
}

async function open(context, server) {
    const page = await browser.newPage();
    context.after(() => page.close().then(() => server.close()));
    await page.goto(server.resolvedUrls.local[0]);
    await until(async () => await page.locator("body > button").evaluate((button) => button.offsetLeft) > 20);
    return page;
}

const enemy = read(path.join(checkout, "docs/enemy.machine.json"));
const guide = read(path.join(checkout, "docs/web.md"));
for (const [name, language] of [["vite.config.mjs", "js"], ["index.html", "html"], ["main.ts", "ts"], ["tsconfig.json", "json"]])
    write(name, new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(guide)[1]);
write("enemy.machine.json", enemy);
write("package.json", "{}");
assert.equal(run(path.join(checkout, "runtime/package.py"), root), "");
// Vite is the tests' own, so nothing is downloaded.
assert.equal(run("npm", "install", "--offline", "--no-audit", "--no-fund", `./stateyard-web-${process.env.STATEYARD_VERSION}.tgz`), "");
fs.symlinkSync(path.join(checkout, "tests/node_modules/vite"), path.join(root, "node_modules/vite"));

test("a build plays, has no link, and leaves types that catch a typo", async (context) => {
    const { output } = await build(options);
    assert.doesNotMatch(output.map((file) => file.code).join(), /stateyard:|Adapter|is stunned by a hit/);
    const page = await open(context, await preview(options));
    await page.dispatchEvent("button", "click");
    assert.equal(await page.textContent("button"), "Stunned");

    const tsc = path.join(checkout, "tests/node_modules/.bin/tsc");
    write("typo.ts", 'import Enemy from "./enemy.machine.json";\nnew Enemy().send("hti");\nnew Enemy().isActive("Left");');
    assert.match(run(tsc), /^failed: typo.ts\(2,[^\n]*"hti"[^\n]*\n$/);
    fs.rmSync(path.join(root, "typo.ts"));
});

test("an error stops a build, and names its file and line", async (context) => {
    context.after(() => write("enemy.machine.json", enemy));
    write("enemy.machine.json", enemy.replace("-speed", "-sped"));
    await assert.rejects(build(options), /enemy.machine.json:\d+: .*'sped'/);
});

test("an edit of the machine, or of one that it uses, reaches the running instance", async (context) => {
    context.after(() => write("enemy.machine.json", enemy));
    const page = await open(context, await (await createServer(options)).listen());
    const hitLeadsTo = (state) => until(() => page.evaluate(() => {
        document.querySelector("body > button").click();
        return document.querySelector("body > button").textContent;
    }).then((text) => text === state));
    await page.evaluate("window.wasNotReloaded = true");
    write("enemy.machine.json", enemy.replace('"name": "Stunned",', '"name": "Stunned", "use": "part.machine.json",'));
    await page.getByText(/enemy.machine.json:\d+: .*part.machine.json/).first().waitFor();
    await hitLeadsTo("Stunned");
    for (const name of ["Dizzy", "Asleep"]) {
        write("part.machine.json", JSON.stringify({ stateyard: 1, name: "Part", states: [{ name }] }));
        await hitLeadsTo(`Stunned/${name}`);
    }
    assert.equal(await page.evaluate("window.wasNotReloaded"), true);
    assert.equal(await page.locator("vite-error-overlay").count(), 0);
    assert.match(read("enemy.machine.d.json.ts"), /Stunned\/Asleep/);
});

test("only a page of the development server itself gets a link, even if another knows Vite's token", async (context) => {
    const server = await (await createServer(options)).listen();
    const page = await open(context, server);
    await until(() => games().length === 1);
    const other = http.createServer((_, response) => response.end("<title>Other</title>")).listen(0, "127.0.0.1");
    context.after(() => other.close());
    await once(other, "listening");
    let asked = 0;
    server.ws.on("stateyard:open", () => ++asked);
    const askForLink = (from) => from.evaluate((address) => {
        const socket = new WebSocket(address, "vite-hmr");
        socket.onopen = () => socket.send(JSON.stringify({ type: "custom", event: "stateyard:open", data: "Asked" }));
    }, `${server.resolvedUrls.local[0].replace("http", "ws")}?token=${server.config.webSocketToken}`);

    const stranger = await browser.newPage();
    await stranger.goto(`http://127.0.0.1:${other.address().port}/`);
    await askForLink(stranger);
    await until(() => asked === 1);
    await askForLink(page);
    await until(() => asked === 2 && games().length > 1);
    assert.equal(games().length, 2);
    await Promise.all([stranger.close(), page.close()]);
    await until(() => games().length === 0);
});
