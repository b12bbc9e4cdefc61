// Listens on the loopback interface, and accepts only an editor that knows the token in the game's file.
import crypto from "node:crypto";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { encode } from "./messages.js";
/** @import { Connection } from "./session.js" */

/** @typedef {{ receive: (message: Uint8Array) => void, end: () => void }} Receiver */

const version = 1;
const mostGreetingBytes = 1024;
const mostBytes = 65 << 20;

function gamesFolder() {
    const { STATEYARD_LINK_HOME, LOCALAPPDATA, HOME } = process.env;
    const base = STATEYARD_LINK_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"));
    if (!base)
        throw new Error("there is no folder for the game's file: set HOME or STATEYARD_LINK_HOME");
    return path.join(base, "stateyard-games");
}

/**
 * @param {net.Socket} socket
 * @param {Uint8Array} message
 */
function sendOn(socket, message) {
    socket.write(Buffer.concat([encode(0, message.length).subarray(1), message]));
}

/**
 * A message that claims more than the limit closes the socket.
 * @param {net.Socket} socket
 * @param {() => number} limit
 * @param {(message: Buffer) => void} handle
 */
function readMessages(socket, limit, handle) {
    let length = -1;
    socket.on("readable", () => {
        for (let bytes; !socket.destroyed && (bytes = socket.read(length < 0 ? 4 : length)) !== null;) {
            const wanted = length < 0 ? 4 : length;
            length = length < 0 && bytes.length === 4 ? bytes.readUInt32LE() : -1;
            if (bytes.length < wanted || length === 0 || length > limit())
                socket.destroy();
            else if (length < 0)
                handle(bytes);
        }
    });
}

export class LinkServer {
    #editorsToken = crypto.randomBytes(16).toString("hex");
    #gamesToken = crypto.randomBytes(16).toString("hex");
    #file = "";
    /** @type {{ socket: net.Socket, receiver: Receiver, lastReceived: number } | undefined} */
    #editor;
    #listener = net.createServer({ noDelay: true }, (socket) => this.#serve(socket)).unref();
    #close = () => this.close();

    /**
     * @param {string} game
     * @param {(connection: Connection) => Receiver} attach Is called for each editor that has passed the handshake.
     */
    constructor(game, attach) {
        this.attach = attach;
        this.#listener.maxConnections = 17;
        this.#listener.on("error", (error) => console.warn(`Stateyard's live link is off: ${error.message}`));
        this.#listener.listen(0, "127.0.0.1", () => {
            try {
                this.#writeFile(game);
            } catch (error) {
                this.#listener.emit("error", error);
                this.close();
            }
        });
        process.on("exit", this.#close);
    }

    close() {
        process.off("exit", this.#close);
        this.#listener.close();
        this.#dropEditor();
        if (this.#file !== "")
            fs.rmSync(this.#file, { force: true });
    }

    /** @param {string} game */
    #writeFile(game) {
        const { port } = /** @type {net.AddressInfo} */ (this.#listener.address());
        // The folder is closed to others before there is anything in it to open.
        fs.mkdirSync(gamesFolder(), { recursive: true });
        fs.chmodSync(gamesFolder(), 0o700);
        this.#file = path.join(gamesFolder(), `${port}.game`);
        fs.writeFileSync(this.#file, `${port}\n${this.#editorsToken}\n${this.#gamesToken}\n${game}`, { mode: 0o600 });
    }

    #dropEditor() {
        const editor = this.#editor;
        this.#editor = undefined;
        editor?.socket.destroy();
        editor?.receiver.end();
    }

    /** @param {net.Socket} socket */
    #serve(socket) {
        const isEditor = () => this.#editor?.socket === socket;
        // Silent callers must not use up the connections.
        const patience = setTimeout(() => isEditor() || socket.destroy(), 2000).unref();
        socket.unref().on("error", () => socket.destroy()).on("close", () => {
            clearTimeout(patience);
            if (isEditor())
                this.#dropEditor();
        });
        readMessages(socket, () => isEditor() ? mostBytes : mostGreetingBytes, (message) => {
            if (this.#editor?.socket !== socket)
                return this.#greet(socket, message);
            this.#editor.lastReceived = performance.now();
            this.#editor.receiver.receive(message);
        });
    }

    /**
     * @param {net.Socket} socket
     * @param {Buffer} greeting
     */
    #greet(socket, greeting) {
        if (socket.writableEnded || greeting.length < 9 || greeting[0] !== 0 || greeting.readUInt32LE(5) !== greeting.length - 9)
            return void socket.destroy();
        const [given, token] = [greeting.subarray(9), Buffer.from(this.#editorsToken)];
        // An editor that has hung must not keep others out.
        let refusal = this.#editor && performance.now() - this.#editor.lastReceived < 3000 ? "another editor is attached" : "";
        if (given.length !== token.length || !crypto.timingSafeEqual(given, token))
            refusal = "the token is wrong";
        else if (greeting.readUInt32LE(1) !== version)
            refusal = `the game uses version ${version} of the link, and the editor ${greeting.readUInt32LE(1)}`;
        sendOn(socket, refusal === "" ? encode(0, version, this.#gamesToken) : encode(1, refusal));
        if (refusal !== "")
            return void socket.end();
        this.#dropEditor();
        const receiver = this.attach({ send: (message) => sendOn(socket, message), close: () => socket.destroy(), isBehind: () => socket.writableNeedDrain });
        this.#editor = { socket, receiver, lastReceived: performance.now() };
    }
}
