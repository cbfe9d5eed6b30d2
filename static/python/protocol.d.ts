// What the page and its worker say to each other. Each message but "answer" gets one "reply".

import type { Lockfile } from "pyodide";

export interface Boot {
  type: "boot";
  wasm: ArrayBuffer;
  stdlib: ArrayBuffer;
  snapshot: ArrayBuffer;
  lock: Lockfile;
  /** Absent unless the page is cross-origin isolated. */
  memory?: SharedArrayBuffer;
}

export type ToWorker =
  | Boot
  | { type: "write"; files: Record<string, ArrayBuffer> }
  | { type: "install"; names: string[]; files: Record<string, ArrayBuffer> }
  | { type: "request"; json: string }
  | { type: "answer"; json: string };

export interface FromWorker {
  type: "event" | "prompt" | "reply" | "died";
  text: string;
}

declare global {
  /** The addresses of the interpreter's files, filled in by the build. */
  const RUNTIME_FILES: { worker: string; wasm: string; stdlib: string; snapshot: string };
}
