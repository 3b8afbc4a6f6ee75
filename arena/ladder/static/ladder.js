// An entrant's own pages: signing in, uploading, challenging, and waiting for a verdict.
import { ask, pause } from "../served/requests.js";

const ROOT = new URL("../../", import.meta.url);
const byId = (id) => document.getElementById(id);

/** Posts for a form. If that works it shows the entrant's page anew, and otherwise says why not. */
async function post(form, path, options) {
  const refusal = form.querySelector(".refusal") ?? byId("refusal");
  const button = form.querySelector("button");
  refusal.textContent = "";
  button.disabled = true;
  try {
    const response = await fetch(new URL(path, ROOT), { method: "POST", ...options });
    if (response.ok) return location.pathname.endsWith("/me.html") && !location.search
      ? location.reload()
      : location.replace(new URL("me.html", ROOT));
    const answer = await response.json().catch(() => ({}));
    refusal.textContent = response.status === 401
      ? "That key is wrong, or has been renewed. Ask the organiser for a new link."
      : answer.error ?? `The server answered ${response.status} ${response.statusText}.`;
  } catch {
    refusal.textContent = "The ladder can't be reached. Try again in a moment.";
  }
  button.disabled = false;
  refusal.scrollIntoView({ block: "nearest" });
}

function signIn(typed) {
  const key = typed.split("#").pop().trim(); // a whole link will do
  return post(byId("sign-in"), "api/sign-in", { headers: { Authorization: `Bearer ${encodeURI(key)}` } });
}

function signInByLink() {
  const key = location.hash;
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  signIn(key);
}

function upload(form) {
  const [file] = byId("file").files;
  if (file.size > form.dataset.mostMb * 2 ** 20) {
    form.querySelector(".refusal").textContent = `An upload may have up to ${form.dataset.mostMb} MB.`;
    return;
  }
  const headers = { "Content-Type": "application/octet-stream" };
  post(form, `api/submissions?filename=${encodeURIComponent(file.name)}`, { headers, body: file });
}

function challenge(form) {
  const body = JSON.stringify({ rival: byId("rival").value });
  post(form, `api/challenges?game=${encodeURIComponent(byId("game").value)}`, { body });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.id === "sign-in") signIn(byId("key").value);
  else if (form.id === "upload") upload(form);
  else if (form.id === "challenge") challenge(form);
  else post(form, form.dataset.post);
});

if (byId("sign-in")) {
  addEventListener("hashchange", signInByLink);
  signInByLink();
}

for (let waiting; (waiting = document.querySelector("[data-waiting]")); ) {
  await pause(700);
  const answer = await ask(new URL(`api/submissions/${waiting.dataset.waiting}`, ROOT));
  if (answer.state && answer.state !== waiting.dataset.state) {
    location.reload();
    break;
  }
}
