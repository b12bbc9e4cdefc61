// Shows the stage as the editor does, and passes on its clicks and keys.
import { element, showText } from "./elements.js";
/** @import { Look, Move, Picture, Stage, StageItem } from "./data.d.ts" */
/** @import { PlaySession } from "./play_session.js" */

/** @type {Record<string, string>} The editor's names for keys, where a browser has others. */
const browserKeys = {
    space: " ", return: "enter", left: "arrowleft", right: "arrowright", up: "arrowup", down: "arrowdown",
    esc: "escape", del: "delete", ins: "insert", pgup: "pageup", pgdown: "pagedown",
};

/**
 * @param {string} name Such as "C", "Space" or "Ctrl++".
 * @param {KeyboardEvent} press
 */
function isKey(name, press) {
    const parts = name.trim().toLowerCase().split(/\+(?=.)/);
    const key = parts.pop() ?? "";
    return (browserKeys[key] ?? key) === press.key.toLowerCase() && parts.includes("ctrl") === press.ctrlKey &&
        parts.includes("alt") === press.altKey && parts.includes("meta") === press.metaKey;
}

/** @param {string} color */
function channelsOf(color) {
    return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/** @param {string} color */
function textColorOn(color) {
    const [red, green, blue] = channelsOf(color);
    return (red * 11 + green * 16 + blue * 5) / 32 >= 151 ? "#1d2433" : "#ffffff";
}

/** @param {string} color A filter that multiplies a picture by it. */
function tintFilter(color) {
    const id = `tint-${color.slice(1)}`;
    if (document.getElementById(id) === null) {
        const model = /** @type {Element} */ (document.getElementById("tint"));
        const filter = /** @type {Element} */ (model.cloneNode(true));
        const [red, green, blue] = channelsOf(color).map((channel) => channel / 255);
        filter.id = id;
        filter.children[0].setAttribute("values", `${red} 0 0 0 0  0 ${green} 0 0 0  0 0 ${blue} 0 0  0 0 0 1 0`);
        model.after(filter);
    }
    return `url(#${id})`;
}

/**
 * @param {StageItem} item
 * @param {PlaySession} session
 * @returns {Look}
 */
function lookOf(item, session) {
    const look = { ...item.look };
    for (const [aspect, formula] of Object.entries(item.formulas)) {
        let value = session.evaluate(formula);
        if (aspect === "color")
            value = /^#[0-9a-f]{6}$/i.exec(String(value).trim())?.[0];
        if (value !== undefined)
            Object.assign(look, { [aspect]: value });
    }
    return look;
}

class ItemView {
    isVisible = false;
    #shown = "";

    /**
     * @param {StageItem} item
     * @param {Picture | undefined} picture
     * @param {string} background
     */
    constructor(item, picture, background) {
        this.item = item;
        this.picture = picture;
        this.usualColor = { picture: "#ffffff", text: textColorOn(background), button: "#2f62e9", rectangle: "#8793a8", ellipse: "#8793a8" }[item.kind];
        this.label = element("span");
        this.image = picture && element("img", { src: picture.url, alt: "", draggable: false });
        this.box = element(item.send ? "button" : "div", { className: `item ${item.kind}` }, ...(this.image ? [this.image] : []), this.label);
        this.box.dataset.name = item.name;
        this.box.style.fontSize = `${item.fontSize}px`;
        if (item.kind !== "ellipse")
            this.box.style.borderRadius = `${item.radius ?? (item.kind === "button" ? 8 : 0)}px`;
    }

    /**
     * @param {Look} look
     * @param {boolean} isQuick
     */
    show(look, isQuick) {
        const summary = JSON.stringify(look);
        if (this.#shown === summary)
            return;
        const { item, box } = this;
        const color = look.color ?? this.usualColor;
        const opacity = look.visible ? look.opacity : 0;
        const [w, h] = this.#sizeOf(look);
        Object.assign(box.style, {
            transitionDuration: `${this.#shown === "" ? 0 : Math.min(item.duration, isQuick ? 0.12 : Infinity)}s`,
            transitionDelay: `${this.#shown === "" || isQuick || opacity === 0 ? 0 : item.delay}s`,
            left: `${look.x}px`, top: `${look.y}px`, width: `${w}px`, height: `${h}px`, rotate: `${look.rotation}deg`, opacity,
            color: item.kind === "text" ? color : textColorOn(color),
        });
        this.#shown = summary;
        box.style.setProperty("--fill", color);
        if (this.image)
            this.image.style.filter = color.toLowerCase() === "#ffffff" ? "" : tintFilter(color);
        if (opacity > 0)
            showText(this.label, look.text);
        this.isVisible = look.visible;
        box.inert = !look.visible;
        if (item.send)
            box.ariaLabel = [look.text || item.name || item.send.event, item.key && `(key ${item.key})`].join(" ").trim();
    }

    /** @param {Look} look A picture that is given only one side keeps its shape. */
    #sizeOf({ w, h }) {
        const isWide = this.item.kind === "text" || this.item.kind === "button";
        const usual = this.picture ?? (isWide ? { w: 120, h: 40 } : { w: 80, h: 80 });
        const scale = this.picture && (w === null) !== (h === null) ? (w ?? 0) / usual.w + (h ?? 0) / usual.h : this.item.scale;
        return [Math.max(w ?? usual.w * scale, 0), Math.max(h ?? usual.h * scale, 0)];
    }
}

export class StageView {
    /**
     * @param {HTMLElement} frame
     * @param {Stage} stage
     * @param {Picture[]} pictures
     * @param {(move: Move) => void} play
     */
    constructor(frame, stage, pictures, play) {
        const background = stage.color ?? "#ffffff";
        this.views = stage.items.map((item) => new ItemView(item, pictures[item.picture ?? -1], background));
        for (const { item: { send }, box } of this.views)
            box.onclick = send && (() => play(send));
        const scene = element("div", { className: "scene" }, ...this.views.map((view) => view.box));
        Object.assign(scene.style, { width: `${stage.w}px`, height: `${stage.h}px`, background });
        frame.style.setProperty("--ratio", String(stage.w / stage.h));
        frame.append(scene);
        new ResizeObserver(([{ contentRect }]) => scene.style.scale = String(contentRect.width / stage.w)).observe(frame);
    }

    /**
     * @param {PlaySession} session
     * @param {boolean} isQuick
     */
    show(session, isQuick) {
        for (const view of this.views)
            view.show(lookOf(view.item, session), isQuick);
    }

    /** @param {KeyboardEvent} press The move of the visible item nearest to the front that has this key. */
    moveFor(press) {
        return this.views.findLast(({ item, isVisible }) => isVisible && item.send && isKey(item.key, press))?.item.send;
    }
}
