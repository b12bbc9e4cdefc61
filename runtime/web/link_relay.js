// Passes the live link's messages between the editor and the pages of the development server.
import path from "node:path";
import { generate } from "./command_line.js";
import { LinkServer } from "./link_server.js";
/** @import { IncomingMessage } from "node:http" */
/** @import { ViteDevServer, WebSocketClient } from "vite" */
/** @import { Connection } from "./session.js" */

/**
 * Whether a page of this very server, in a browser on this computer, has opened the connection. Vite itself also lets
 * in the pages of other local servers, and with --host other computers.
 * @param {IncomingMessage} request
 */
export function isOwnPage({ socket, headers: { origin, host } }) {
    const page = URL.canParse(origin ?? "") ? new URL(origin ?? "") : undefined;
    return /^(::1|(::ffff:)?127(\.\d+){3})$/.test(socket.remoteAddress ?? "") && page !== undefined && page.host === host &&
        /^(\[::1\]|127(\.\d+){3}|(.+\.)?localhost)$/.test(page.hostname);
}

/**
 * @param {ViteDevServer} server
 * @param {string} program
 * @param {(file: string) => boolean} isImported
 */
export function relayLink({ ws }, program, isImported) {
    /** @type {WeakMap<object, { link?: LinkServer, editor?: Connection }>} By socket. */
    const pages = new WeakMap();
    ws.on("connection", (socket, request) => {
        if (isOwnPage(request))
            pages.set(socket, {});
        socket.on("close", () => pages.get(socket)?.link?.close());
    });
    ws.on("stateyard:open", (title, /** @type {WebSocketClient} */ client) => {
        const page = pages.get(client.socket);
        if (page === undefined || page.link)
            return;
        page.link = new LinkServer(String(title), (editor) => {
            page.editor = editor;
            client.send("stateyard:attach");
            return {
                receive: (message) => client.send("stateyard:message", { bytes: Buffer.from(message).toString("base64"), isBehind: editor.isBehind() }),
                end: () => {
                    page.editor = undefined;
                    client.send("stateyard:detach");
                },
            };
        });
    });
    ws.on("stateyard:message", (bytes, client) => pages.get(client.socket)?.editor?.send(Buffer.from(String(bytes), "base64")));
    ws.on("stateyard:close", (_, client) => pages.get(client.socket)?.editor?.close());
    ws.on("stateyard:generate", async (asked, client) => {
        if (!pages.has(client.socket) || !isImported(asked?.path))
            return;
        const texts = { ...asked.usedTexts, [path.basename(asked.path)]: asked.text };
        const { code, messages } = await generate(program, asked.path, { ending: ".js", withAdapter: true, texts });
        client.send("stateyard:generated", { request: asked.request, code, messages });
    });
}
