// What the ladder's forms share.

export const ROOT = new URL("../../", import.meta.url);
export const byId = (id) => document.getElementById(id);
export const withKey = (key) => ({ Authorization: `Bearer ${encodeURI(key)}` });

/** The ladder's answer, which on a failure is `{error, status}`. Only this kind of request shows progress. */
export function post(path, { headers = {}, body, onProgress } = {}) {
  return new Promise((answer) => {
    const request = new XMLHttpRequest();
    request.open("POST", new URL(path, ROOT));
    request.responseType = "json";
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    if (onProgress) request.upload.onprogress = onProgress;
    request.onerror = () => answer({ error: "The ladder can't be reached. Try again in a moment." });
    request.onload = () => {
      const { status, statusText, response } = request;
      const error = response?.error ?? `The server answered ${status} ${statusText}.`;
      answer(status < 300 && response ? response : { error, status });
    };
    request.send(body);
  });
}

/** Does `work` with the form's button held, and shows any error. Returns the answer if it worked. */
export async function attempt(form, work, refusal = form.querySelector(".refusal")) {
  const button = form.querySelector("button");
  refusal.textContent = "";
  button.disabled = true;
  const answer = await work();
  button.disabled = false;
  if (!answer.error) return answer;
  refusal.textContent = answer.error;
  refusal.scrollIntoView({ block: "nearest" });
}

/** What this tab alone remembers. A browser may forbid that. */
export function remembered(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(ROOT + name, value);
    return sessionStorage.getItem(ROOT + name) ?? "";
  } catch {
    return value ?? "";
  }
}
