// As much of WebDriver as a short test needs. Playwright drives its own builds of Firefox and WebKit, not a system's.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { scratchFolder } from "./support.js";

/** The commands by their names in Firefox, with their paths over HTTP. */
const PATHS = {
  Navigate: "url",
  FindElement: "element",
  ElementClick: "element/ID/click",
  ElementSendKeys: "element/ID/value",
  PerformActions: "actions",
  ExecuteScript: "execute/sync",
};
const MOST_TRIES = 600;

type Send = (command: keyof typeof PATHS, parameters: Record<string, unknown>) => Promise<unknown>;

export class Tab {
  readonly #send: Send;
  readonly close: () => Promise<unknown>;

  constructor(send: Send, close: () => Promise<unknown>) {
    this.#send = send;
    this.close = close;
  }

  open(url: string): Promise<unknown> {
    return this.#send("Navigate", { url });
  }

  async click(selector: string): Promise<unknown> {
    return this.#send("ElementClick", { id: await this.#find(selector) });
  }

  type(text: string): Promise<unknown> {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.#send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** Gives a file to an input. */
  async choose(selector: string, file: string): Promise<unknown> {
    return this.#send("ElementSendKeys", { id: await this.#find(selector), text: file });
  }

  evaluate(expression: string): Promise<unknown> {
    return this.#send("ExecuteScript", { script: `return ${expression}`, args: [] });
  }

  async #find(value: string): Promise<unknown> {
    return Object.values((await this.#send("FindElement", { using: "css selector", value })) as object)[0];
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The program does not keep the tests alive, and ends with them at the latest. */
function launch(program: string, words: string[], env: Record<string, string> = {}): ChildProcess {
  const child = spawn(program, words, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  child.unref();
  (child.stdout?.resume() as Socket | undefined)?.unref();
  return child;
}

async function connection(port: number): Promise<Socket> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => false)) return socket;
    await setTimeout(100);
  }
  throw new Error("the browser did not start");
}

/** Firefox takes the commands over its own protocol, Marionette: each message is its length, a colon and JSON. */
export async function startFirefox(program: string): Promise<Tab> {
  const [profile, port] = [scratchFolder(), await freePort()];
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  const browser = launch(program, ["--headless", "--marionette", "--profile", profile], { HOME: profile });
  const socket = await connection(port);
  const chunks = socket[Symbol.asyncIterator]();
  let [received, sent] = [Buffer.alloc(0), 0];

  async function next(): Promise<unknown[]> {
    for (;;) {
      const start = received.indexOf(":") + 1;
      const end = start + Number(received.subarray(0, start - 1));
      if (start > 0 && received.length >= end) {
        const message = received.subarray(start, end);
        received = received.subarray(end);
        return JSON.parse(`${message}`);
      }
      received = Buffer.concat([received, (await chunks.next()).value]);
    }
  }

  async function send(command: string, parameters: object): Promise<unknown> {
    const message = JSON.stringify([0, ++sent, command, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await next();
    if (error) throw new Error(`${command}: ${JSON.stringify(error)}`);
    return Object(result).value;
  }

  await next();
  await send("WebDriver:NewSession", {});
  const close = async () => {
    browser.ref();
    await Promise.all([once(browser, "exit"), send("Marionette:Quit", {})]).finally(() => socket.destroy());
  };
  return new Tab((command, parameters) => send(`WebDriver:${command}`, parameters), close);
}

/** WebKit's driver needs a screen, and gets one of its own. */
export async function startWebKit(program: string, xvfb: string): Promise<Tab> {
  const screen = launch(xvfb, ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
  screen.ref();
  const [[display], port] = await Promise.all([once(screen.stdout as Socket, "data"), freePort()]);
  screen.unref();
  launch(program, [`--port=${port}`], { DISPLAY: `:${`${display}`.trim()}`, HOME: scratchFolder() });
  (await connection(port)).destroy();

  async function request(path: string, body?: object): Promise<unknown> {
    const init = body ? { method: "POST", body: JSON.stringify(body) } : { method: "DELETE" };
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, init);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }

  const { sessionId } = Object(await request("", { capabilities: {} }));
  const send: Send = (command, { id, ...body }) =>
    request(`/${sessionId}/${PATHS[command].replace("ID", `${id}`)}`, body);
  return new Tab(send, () => request(`/${sessionId}`));
}
