// What the page and its worker say to each other. A Question gets one "reply".

import type { Lockfile } from "pyodide";

export interface Boot {
  type: "boot";
  wasm: ArrayBuffer;
  lock: Lockfile;
  /** Absent unless the page is cross-origin isolated. */
  memory?: SharedArrayBuffer;
}

/** Follows Boot, which waits for it. */
export interface Contents {
  type: "contents";
  stdlib: ArrayBuffer;
  snapshot: ArrayBuffer;
}

export type Question =
  | Boot
  | { type: "write"; files: Record<string, ArrayBuffer> }
  | { type: "install"; names: string[]; files: Record<string, ArrayBuffer> }
  | { type: "request"; json: string };

export type ToWorker = Question | Contents | { type: "answer"; json: string };

export interface FromWorker {
  type: "event" | "prompt" | "reply" | "died";
  text: string;
}

declare global {
  /** The addresses of the interpreter's files, filled in by the build. */
  const RUNTIME_FILES: { worker: string; wasm: string; stdlib: string; snapshot: string };
  /** The size of the memory that the snapshot was taken of, likewise. */
  const MEMORY_SIZE: number;
}
