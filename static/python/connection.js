// One worker, from its start to its end. Cell code can take the worker over, so nothing here
// relies on its good behaviour: a worker that breaks the protocol, or will not stop, is ended.

import { MAX_LINE, Mailbox } from "./mailbox.js";
import { cellEvent } from "./untrusted.js";

/** @import { Contents, Question } from "./protocol.d.ts" */
/** @import { Run } from "./types.d.ts" */
/** @typedef {Pick<Run, "onEvent" | "onInput" | "signal">} Listeners */
/** @typedef {{messages: number, characters: number}} Received */
/** @typedef {Listeners & Received & PromiseWithResolvers<unknown>} Pending */

// Both are well above what the runtime's own limits let through.
const MAX_MESSAGES = 10_000;
const MAX_CHARACTERS = 200_000_000;

const GRACE_MS = 1000;
const HAS_SHARED_MEMORY = typeof SharedArrayBuffer === "function" && crossOriginIsolated;

export const CAN_ASK = HAS_SHARED_MEMORY || "Suspending" in WebAssembly;

/** The worker is gone, and its variables with it. The message is the cause. */
export class Ended extends Error {}

export class Connection {
  #worker = new Worker(RUNTIME_FILES.worker, { type: "module" });
  #mailbox = HAS_SHARED_MEMORY ? new Mailbox() : null;
  /** @type {Pending | null} */
  #pending = null;
  /** @type {Ended | null} */
  #ended = null;
  #awaitingAnswer = false;
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    // A script that throws gives an ErrorEvent, and lives on. One that did not load gives an Event.
    this.#worker.onerror = (event) => {
      event.preventDefault();
      if (!(event instanceof ErrorEvent)) this.end("its script did not load");
    };
  }

  get memory() {
    return this.#mailbox?.memory;
  }

  /**
   * Send a message, once the one before has had its reply. Rejects with Ended.
   * @param {Question} message @param {Listeners} listeners @param {Transferable[]} transfer
   * @returns {Promise<unknown>}
   */
  async request(message, { onEvent, onInput, signal } = {}, transfer = []) {
    if (this.#ended) throw this.#ended;
    signal?.throwIfAborted();
    const reply = Promise.withResolvers();
    this.#pending = { ...reply, onEvent, onInput, signal, messages: 0, characters: 0 };
    this.#mailbox?.clear();
    this.#worker.postMessage(message, transfer);
    let timer = 0;
    // Asking keeps the variables, but a long C call or a bare `except:` will not listen.
    const stop = () => {
      timer = window.setTimeout(() => this.end("it would not stop"), GRACE_MS);
      if (this.#awaitingAnswer) this.#answer({ stop: true });
      else if (message.type === "request") this.#mailbox?.interrupt();
    };
    signal?.addEventListener("abort", stop);
    try {
      return await reply.promise;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  /** @param {Contents} contents */
  supply(contents) {
    this.#worker.postMessage(contents, [contents.stdlib, contents.snapshot]);
  }

  /** @param {string} cause @returns {Ended} */
  end(cause) {
    if (this.#ended) return this.#ended;
    this.#ended = new Ended(cause);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#pending?.reject(this.#ended);
    this.#pending = null;
    this.#onEnd();
    return this.#ended;
  }

  /** @param {any} message */
  #receive(message) {
    const pending = this.#pending;
    const text = message?.text;
    if (typeof text !== "string") return this.end("it sent nonsense");
    if (message.type === "died") return this.end(text);
    if (!pending) return this.end("it spoke out of turn");
    if (message.type === "prompt") return void this.#ask(text, pending);
    pending.characters += text.length;
    if (++pending.messages > MAX_MESSAGES || pending.characters > MAX_CHARACTERS) {
      return this.end("it sent too much");
    }
    let content;
    try {
      content = JSON.parse(text);
      if (message.type !== "reply") content = cellEvent(content);
    } catch {
      return this.end("it sent nonsense");
    }
    if (message.type !== "reply") return pending.onEvent?.(content);
    this.#pending = null;
    this.#awaitingAnswer = false;
    pending.resolve(content);
  }

  /** @param {string} prompt @param {Listeners} asker */
  async #ask(prompt, asker) {
    if (this.#awaitingAnswer) return this.end("it spoke out of turn");
    this.#awaitingAnswer = true;
    if (asker.signal?.aborted) return this.#answer({ stop: true });
    const line = await asker.onInput?.(prompt.slice(0, MAX_LINE)).catch(() => null);
    if (this.#pending === asker && !asker.signal?.aborted) {
      this.#answer({ line: line?.slice(0, MAX_LINE) });
    }
  }

  /** @param {{line?: string, stop?: true}} answer With neither, the input has ended. */
  #answer(answer) {
    this.#awaitingAnswer = false;
    const json = JSON.stringify(answer);
    if (this.#mailbox) this.#mailbox.put(json);
    else this.#worker.postMessage({ type: "answer", json });
  }
}
