/** Sends JSON requests to Etude's server. */

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server could not be reached.
   * @param {string} message Can be shown to the user as it is.
   * @param {number} [retryAfter] In seconds.
   */
  constructor(status, message, retryAfter) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/**
 * Sends `body` as JSON and returns the reply's JSON, or throws an ApiError.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} url
 * @param {unknown} [body]
 * @param {{headers?: Record<string, string>, signal?: AbortSignal, keepalive?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function api(method, url, body, { headers, ...options } = {}) {
  let response, text;
  try {
    response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      ...options,
    });
    text = await response.text();
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new ApiError(0, "The server cannot be reached. Check your connection.");
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const reply = isJson && text ? JSON.parse(text) : null;
  if (response.ok) return reply;
  const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
  // Etude's own errors have a `detail`, which says when to try again. A proxy's errors have none.
  const advice = retryAfter ? ` Try again in ${retryAfter} s.` : "";
  const fallback = `The server answered ${response.status}.${advice}`;
  const message = typeof reply?.detail === "string" ? reply.detail : fallback;
  throw new ApiError(response.status, message, retryAfter);
}
