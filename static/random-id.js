/** Returns a random id. `crypto.randomUUID` is not available on plain HTTP, as in a classroom. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
