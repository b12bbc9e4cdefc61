// What a game in a browser can ask of the live link. In a build, nothing sets the link, so these do nothing.

/** @type {{ isPaused?: () => boolean, name?: (instance: object, name: string) => void, forget?: (instance: object) => void }} */
export const link_ = {};

export function isPaused() {
    return link_.isPaused?.() ?? false;
}

/**
 * @param {object} instance
 * @param {string} name
 */
export function nameInstance(instance, name) {
    link_.name?.(instance, name);
}

/** @param {object} instance */
export function forgetInstance(instance) {
    link_.forget?.(instance);
}
