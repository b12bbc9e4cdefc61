// Serves the game in the current folder with Vite, and plays it in Chromium.
import { createServer } from "vite";
import stateyard from "stateyard-web/vite";
import { launchBrowser } from "./chromium.mjs";

const server = await (await createServer({ plugins: [stateyard()], logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
const page = await (await launchBrowser()).newPage();
page.on("console", (message) => console.log(message.text()));
page.on("pageerror", (error) => console.error(error));
await page.goto(server.resolvedUrls.local[0]);
