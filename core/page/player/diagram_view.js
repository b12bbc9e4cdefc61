// Shows the diagram, lights its active states, and keeps them in view.
import { byId, element } from "./elements.js";
/** @import { Instance, PageData } from "./data.d.ts" */

// Any smaller, and its text cannot be read.
const smallestReadableScale = 0.62;
// A diagram that nearly fits is better seen whole.
const smallestWholeScale = 0.5;

/** @param {string} svg As an image, it can run no script. */
function urlOf(svg) {
    return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

export class DiagramView {
    /** @param {PageData} data */
    constructor({ diagram, states }) {
        this.scroller = byId("diagram");
        this.lights = states.map(({ path, x, y, w, h }) => {
            const light = element("div", { className: "light", hidden: true });
            const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${100 * part / whole}%`;
            Object.assign(light.style, { left: share(x, diagram.w), top: share(y, diagram.h), width: share(w, diagram.w), height: share(h, diagram.h) });
            light.dataset.path = path;
            light.classList.toggle("outer", states.some((other) => other.path.startsWith(`${path}/`)));
            return { path, light };
        });
        const picture = element("picture", {},
            element("source", { media: "(prefers-color-scheme: dark)", srcset: urlOf(diagram.dark) }),
            element("img", { src: urlOf(diagram.light), alt: "The diagram of the machine" }));
        const sheet = element("div", { className: "sheet" }, picture, ...this.lights.map(({ light }) => light));
        sheet.style.aspectRatio = `${diagram.w} / ${diagram.h}`;
        this.scroller.append(sheet);

        const fit = byId("fit");
        const resize = () => {
            const whole = Math.min(this.scroller.offsetWidth / diagram.w, this.scroller.offsetHeight / diagram.h, 1.25);
            fit.hidden = whole >= smallestWholeScale;
            sheet.style.width = `${Math.floor(diagram.w * (fit.hidden || fit.ariaPressed === "true" ? whole : smallestReadableScale))}px`;
            this.#reveal(this.lights.map(({ light }) => light).filter((light) => !light.hidden));
        };
        fit.onclick = () => {
            fit.ariaPressed = String(fit.ariaPressed !== "true");
            resize();
        };
        new ResizeObserver(resize).observe(this.scroller, { box: "border-box" });
    }

    /** @param {Instance} machine */
    show(machine) {
        const entered = [];
        for (const { path, light } of this.lights) {
            const isActive = machine.isActive(path);
            if (isActive && light.hidden)
                entered.push(light);
            light.hidden = !isActive;
        }
        this.#reveal(entered);
    }

    /** @param {HTMLElement[]} lights Scrolls the diagram alone, never the page. */
    #reveal(lights) {
        const target = lights.find((light) => !light.classList.contains("outer"))?.getBoundingClientRect();
        const view = this.scroller.getBoundingClientRect();
        if (target && (target.left < view.left || target.right > view.right || target.top < view.top || target.bottom > view.bottom))
            this.scroller.scrollBy((target.left + target.right - view.left - view.right) / 2, (target.top + target.bottom - view.top - view.bottom) / 2);
    }
}
