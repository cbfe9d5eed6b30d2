// Packs and unpacks a memory snapshot. Packing leaves out the blocks that a new instance already
// has (zeros, and the constants in the WebAssembly file), which are two thirds of the snapshot.
//
// The packed layout is Pyodide's header, the number of blocks, one byte per block that says whether
// the block is stored, and then the stored blocks.

const BLOCK = 4096;

/** Pyodide's header holds its own length. @param {Uint8Array} bytes */
const headerLength = (bytes) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(4, true);

/**
 * Pack a snapshot. Runs in Node, at build time.
 * @param {Uint8Array} snapshot
 * @param {Uint8Array} initialMemory The memory before any code has run.
 */
export function pack(snapshot, initialMemory) {
  const start = headerLength(snapshot);
  const memory = snapshot.subarray(start);
  const before = Buffer.concat([initialMemory], memory.length);
  const blocks = Array.from({ length: memory.length / BLOCK }, (_, index) => {
    const [from, to] = [index * BLOCK, (index + 1) * BLOCK];
    return before.compare(memory, from, to, from, to) ? memory.subarray(from, to) : null;
  });
  return Buffer.concat([
    snapshot.subarray(0, start),
    new Uint8Array(Uint32Array.of(blocks.length).buffer),
    Uint8Array.from(blocks, (block) => (block ? 1 : 0)),
    ...blocks.filter((block) => block !== null),
  ]);
}

/** @param {ArrayBuffer} packed */
export function unpack(packed) {
  const bytes = new Uint8Array(packed);
  const start = headerLength(bytes);
  const isStored = new Uint8Array(packed, start + 4, new DataView(packed).getUint32(start, true));
  return {
    header: bytes.subarray(0, start),
    memorySize: isStored.length * BLOCK,
    /** @param {Uint8Array} memory */
    copyInto(memory) {
      let next = isStored.byteOffset + isStored.length;
      isStored.forEach((stored, index) => {
        if (stored) memory.set(bytes.subarray(next, (next += BLOCK)), index * BLOCK);
      });
    },
  };
}
