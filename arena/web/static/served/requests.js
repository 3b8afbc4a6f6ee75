// Talking to the server.

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The JSON at `url`, or the answer to posting `body`. A failure gives `{error}`, in words. */
export async function ask(url, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(url, body && { ...post, body: JSON.stringify(body) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return isJson ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "The server can't be reached. Is `arena serve` still running?" };
  }
}
