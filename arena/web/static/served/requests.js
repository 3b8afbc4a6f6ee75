// Talking to the server.

const PATIENCE_MS = 20000;
const LOST = { error: "The server can't be reached.", isLost: true };

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The response from `url`, or null if the server, or a proxy in its place, gives none. */
export async function request(url, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { signal, ...options }).catch(() => null);
  return [502, 504].includes(response?.status) ? null : response;
}

/** The JSON at `url`, or the answer to posting `body`. A failure gives `{error}`, in words. */
export async function ask(url, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await request(url, body && { ...post, body: JSON.stringify(body) });
  if (!response) return LOST;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return (isJson ? response.json() : response.text().then((error) => ({ error }))).catch(() => LOST);
}
