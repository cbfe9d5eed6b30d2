// Shared memory that lets the page interrupt or answer a worker that is too busy to read messages.

const SIGINT = 2;
const CAPACITY = 1 << 20;

/** The longest answer that fits, even if JSON has to escape every character of it. */
export const MAX_LINE_LENGTH = 100_000;

export class SharedMemory {
  /** @param {SharedArrayBuffer} memory */
  constructor(memory = new SharedArrayBuffer(8 + CAPACITY)) {
    this.memory = memory;
    /** Pyodide polls this between bytecodes. */
    this.signal = new Int32Array(memory, 0, 1);
    this.length = new Int32Array(memory, 4, 1);
    this.bytes = new Uint8Array(memory, 8);
  }

  interrupt() {
    Atomics.store(this.signal, 0, SIGINT);
  }

  /** Discard any interrupt or answer left by the last job, so that the next job does not get it. */
  clear() {
    Atomics.store(this.signal, 0, 0);
    Atomics.store(this.length, 0, 0);
  }

  /** @param {string} text Not empty. */
  put(text) {
    const bytes = new TextEncoder().encode(text);
    this.bytes.set(bytes);
    Atomics.store(this.length, 0, bytes.length);
    Atomics.notify(this.length, 0);
  }

  /** Block until the page has called `put`, and return the text. */
  take() {
    Atomics.wait(this.length, 0, 0);
    return new TextDecoder().decode(this.bytes.slice(0, Atomics.exchange(this.length, 0, 0)));
  }
}
