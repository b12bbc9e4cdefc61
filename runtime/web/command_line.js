// Runs Stateyard's command line.
import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";

/**
 * @param {string} program
 * @param {string} machine
 * @param {{ ending: string, withAdapter?: boolean, texts?: Record<string, string> }} options With texts, which are by
 *     path from the machine's folder, no machine file is read from the disk.
 * @returns {Promise<{ code?: string, messages: string[], usedFiles: string[] }>} No code, if there were errors.
 */
export async function generate(program, machine, { ending, withAdapter, texts }) {
    const folder = await fs.mkdtemp(path.join(os.tmpdir(), "stateyard-"));
    const [output, uses, given] = [`machine${ending}`, "uses.txt", "texts.json"].map((name) => path.join(folder, name));
    /** @param {string} file */
    const read = (file) => fs.readFile(file, "utf8").catch(() => undefined);
    /** @param {string} [text] */
    const linesOf = (text = "") => text.split(/\r?\n/).filter((line) => line !== "");
    try {
        if (texts)
            await fs.writeFile(given, JSON.stringify(texts));
        const options = [...(withAdapter ? ["--adapter"] : []), ...(texts ? ["--texts", given] : [])];
        /** @type {string} */
        const printed = await new Promise((resolve) => {
            execFile(program, ["export", machine, "-o", output, "--list-uses", uses, ...options], (error, _, errors) => resolve(typeof error?.code !== "string" ? errors :
                `The program '${program}' could not be run. Install Stateyard, or give its path as stateyard({ program }) in Vite's configuration.`));
        });
        return { code: await read(output), messages: linesOf(printed.replaceAll(output, machine)), usedFiles: linesOf(await read(uses)) };
    } finally {
        await fs.rm(folder, { recursive: true });
    }
}
