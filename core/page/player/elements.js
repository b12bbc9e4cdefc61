// Makes and finds elements. Text is only ever set as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Only if it differs, so that a selection stays and a screen reader does not repeat itself.
 * @param {Element} target
 * @param {string} text
 */
export function showText(target, text) {
    if (target.textContent !== text)
        target.textContent = text;
}
