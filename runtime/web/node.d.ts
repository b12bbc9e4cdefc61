/** The live link for a game in Node.js. If NODE_ENV is "production", it does nothing and opens no port. */
export class LiveLink {
    /** Listens for an editor of the same user on this computer, which lists the game under this name. */
    constructor(game: string);
    /** The instance's module must be exported with --adapter. */
    add(name: string, instance: object): void;
    remove(instance: object): void;
    /** Call it between frames. False while the editor has paused the game: leave out this frame's updates. */
    poll(): boolean;
    close(): void;
}
