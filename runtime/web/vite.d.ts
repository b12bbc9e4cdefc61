import type { Plugin } from "vite";

export interface Options {
    /** The path of Stateyard's command line. By default it is $STATEYARD_CLI, or `stateyard` on the PATH. */
    program?: string;
    /** Whether to write NAME.machine.d.json.ts beside each machine that is imported. By default true. */
    types?: boolean;
    /** Whether the editor can attach to a page of the development server. By default true. */
    link?: boolean;
}

/** Makes `import Door from "./door.machine.json"` give the machine's class. */
export default function stateyard(options?: Options): Plugin;
