/** Whether the editor has paused the game. Machines then ignore `update`. Always false in a build. */
export function isPaused(): boolean;

/** Sets the name under which the editor lists an instance. */
export function nameInstance(instance: object, name: string): void;

/** Takes an instance off the editor's list now, and not only when the browser collects it. */
export function forgetInstance(instance: object): void;
