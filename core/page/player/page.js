// Ties the page together: time, the keys, and the buttons at the top.
import { DiagramView } from "./diagram_view.js";
import { byId, showText } from "./elements.js";
import { LogPanel, MovesPanel, VariablesPanel } from "./panels.js";
import { PlaySession, stepMilliseconds } from "./play_session.js";
import { StageView } from "./stage_view.js";
/** @import { Move, PageData } from "./data.d.ts" */

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (byId("scenario"));
const scenarioText = /** @type {HTMLTextAreaElement} */ (byId("scenario-text"));
let isPaused = false;
let session = new PlaySession(data);

const stage = data.stage && new StageView(byId("stage"), data.stage, data.pictures, play);
const diagram = new DiagramView(data);
const moves = new MovesPanel(data, play, () => moves.show(session));
const log = new LogPanel();
const variables = new VariablesPanel(data, (name, value) => {
    session.set(name, value);
    show();
});

/**
 * @param {string[]} paths
 * @returns {string[]}
 */
function withoutSharedParents(paths) {
    const parent = paths.length > 1 ? paths[0].slice(0, paths[0].indexOf("/") + 1) : "";
    return parent && paths.every((path) => path.startsWith(parent)) ? withoutSharedParents(paths.map((path) => path.slice(parent.length))) : paths;
}

function show({ isQuick = false, withMoves = true } = {}) {
    stage?.show(session, isQuick);
    diagram.show(session.machine);
    variables.show(session);
    log.show(session);
    if (withMoves)
        moves.show(session);
    showText(byId("active"), withoutSharedParents(session.machine.activeLeaves()).join(", "));
    byId("finished").hidden = !session.machine.isFinished();
    byId("undo").ariaDisabled = String(!session.canUndo);
}

/** @param {Move} move */
function play(move) {
    session.send(move);
    show();
}

function undo() {
    session.undo();
    show({ isQuick: true });
}

// In equal steps, so that a scenario gives the same run. A tab that was hidden does not catch up.
function runClock() {
    const longestFrame = 250;
    let before = performance.now();
    let owed = 0;
    let frames = 0;
    requestAnimationFrame(function frame(now) {
        requestAnimationFrame(frame);
        const isRunning = !isPaused && !dialog.open && !session.machine.isFinished();
        owed += isRunning ? Math.min(Math.max(now - before, 0), longestFrame) : 0;
        before = now;
        if (owed < stepMilliseconds)
            return;
        for (; owed >= stepMilliseconds; owed -= stepMilliseconds)
            session.step();
        show({ withMoves: ++frames % 5 === 0 || session.machine.isFinished() });
    });
}

async function copyScenario() {
    scenarioText.value = `# Played on the web page of ${data.name.replace(/\s+/g, " ")}.\n${session.scenario()}`;
    Object.assign(byId("download"), {
        href: `data:text/plain;charset=utf-8,${encodeURIComponent(scenarioText.value)}`, download: "tester.scenario",
    });
    showText(byId("copied"), "");
    dialog.showModal();
    scenarioText.select();
    const isCopied = await navigator.clipboard?.writeText(scenarioText.value).then(() => true, () => false);
    showText(byId("copied"), isCopied ? "Your run is copied. Send it to the designer." : "Copy this text, and send it to the designer.");
}

// A control that was reached with Tab keeps its own keys. One that was only clicked does not.
let isUsingTab = false;
addEventListener("pointerdown", () => isUsingTab = false);
addEventListener("keydown", (press) => {
    isUsingTab ||= press.key === "Tab";
    const target = /** @type {Element} */ (press.target);
    if (dialog.open || target.matches("input:not([type=checkbox])") || (isUsingTab && target.matches("button") && [" ", "Enter"].includes(press.key)))
        return;
    const move = press.key === "Tab" || target.matches("input, select") ? null : stage?.moveFor(press);
    const isUndo = (press.ctrlKey || press.metaKey) && press.key.toLowerCase() === "z";
    if (move)
        play(move);
    else if (isUndo)
        undo();
    if (move || isUndo)
        press.preventDefault();
});

byId("undo").onclick = undo;
byId("copy").onclick = copyScenario;
byId("pause").onclick = () => {
    isPaused = !isPaused;
    showText(byId("pause"), isPaused ? "Resume" : "Pause");
};
byId("restart").onclick = () => {
    session = new PlaySession(data);
    show({ isQuick: true });
};
document.title = data.name;
document.body.classList.toggle("with-stage", stage !== null);
showText(byId("name"), data.name);
showText(byId("note"), data.note);
byId("stage").hidden = stage === null;
byId("pause").hidden = !data.usesTime;
show();
if (data.usesTime)
    runClock();
