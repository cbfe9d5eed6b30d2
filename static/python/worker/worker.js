// The worker that cells run in. grader/runtime/entry/browser.py does the work; this carries messages.

import { Mailbox } from "../mailbox.js";
import { install, startPyodide } from "./pyodide.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Boot, Contents, FromWorker, Question, ToWorker } from "../protocol.d.ts" */

/** @type {PyodideAPI} */
let pyodide;
/** @type {(request: string) => string | Promise<string>} */
let handle;
/** @type {(answer: string) => void} */
let onAnswer = () => {};
/** @type {PromiseWithResolvers<Contents>} */
const contents = Promise.withResolvers();

/** @param {FromWorker["type"]} type @param {string} text */
const send = (type, text) => postMessage({ type, text });

/** @param {Boot} message */
async function boot(message) {
  pyodide = await startPyodide(message, contents.promise);
  // After a fatal error, such as a stack overflow, a call in progress may never return.
  /** @type {any} */ (pyodide)._api.on_fatal = (/** @type {unknown} */ error) =>
    send("died", String(error));
  const mailbox = message.memory && new Mailbox(message.memory);
  if (mailbox) pyodide.setInterruptBuffer(mailbox.signal);
  const suspends = !mailbox && "Suspending" in WebAssembly;
  const ask = mailbox ? blocking(mailbox) : suspends ? suspending() : () => "{}";
  const emit = (/** @type {string} */ event) => send("event", event);
  const method = pyodide.pyimport("runtime.entry.browser").Interpreter(emit, ask).handle.copy();
  handle = suspends ? (request) => method.callPromising(request) : method;
}

/** @param {Mailbox} mailbox */
function blocking(mailbox) {
  return (/** @type {string} */ prompt) => {
    send("prompt", prompt);
    return mailbox.take();
  };
}

/** With no shared memory, as on plain http, Python's stack is set aside until the answer comes. */
function suspending() {
  const waiting = pyodide.runPython(
    "from pyodide.ffi import run_sync; lambda ask: lambda prompt: run_sync(ask(prompt))",
  );
  return waiting((/** @type {string} */ prompt) => {
    send("prompt", prompt);
    return new Promise((resolve) => (onAnswer = resolve));
  });
}

/** @param {Record<string, ArrayBuffer>} files */
function write(files) {
  for (const [name, content] of Object.entries(files)) {
    const path = `/home/pyodide/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, new Uint8Array(content));
  }
  return handle(JSON.stringify({ type: "files changed" }));
}

/** @param {Question} message */
async function reply(message) {
  if (message.type === "boot") await boot(message);
  else if (message.type === "write") await write(message.files);
  else if (message.type === "install") await install(pyodide, message.names, message.files);
  else return handle(message.json);
  return "null";
}

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data: message }) => {
  if (message.type === "answer") return onAnswer(message.json);
  if (message.type === "contents") return contents.resolve(message);
  try {
    send("reply", await reply(message));
  } catch (error) {
    // An interrupt can land in our own Python, just before or after the learner's.
    const interrupted = /** @type {{type?: string}} */ (error).type === "KeyboardInterrupt";
    if (interrupted) send("reply", "null");
    else send("died", String(error));
  }
});
