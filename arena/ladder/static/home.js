// An entrant's own page: uploading, challenging, and following what becomes of both.
import { refresh } from "../served/refresh.js";
import { pause, request } from "../served/requests.js";
import { ROOT, attempt, byId, post, remembered } from "./posting.js";

const EVERY_MS = 700;
const CHANGED = "The file has changed or moved since you chose it. Choose it again.";
const OWNER = document.querySelector("[data-owner]").dataset.owner;

/** Another tab may have signed in as somebody else, so each request says whose page this is. */
const own = (path, query = {}) => `${path}?${new URLSearchParams({ ...query, as: OWNER })}`;

async function upload(form) {
  const [file] = byId("file").files;
  const bar = form.querySelector("progress");
  if (file.size > form.dataset.mostMb * 2 ** 20) {
    return { error: `An upload may have up to ${form.dataset.mostMb} MB.` };
  }
  // Read first, or a file that was edited meanwhile would look like a fault of the network's.
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) {
    form.reset();
    return { error: CHANGED };
  }
  bar.hidden = false;
  const answer = await post(own("api/submissions", { filename: file.name }), {
    headers: { "Content-Type": "application/octet-stream" },
    body,
    onProgress: ({ loaded, total }) => (bar.value = loaded / total),
  });
  bar.hidden = true;
  if (!answer.error) form.reset();
  return answer;
}

function challenge() {
  const body = JSON.stringify({ rival: byId("rival").value });
  return post(own("api/challenges", { game: byId("game").value }), { body });
}

/** Shows what a form has done, in the part with this id. */
async function show(id) {
  if (location.search) return location.assign(new URL(`me.html#${id}`, ROOT));
  await refresh();
  byId(id)?.scrollIntoView({ block: "center" });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.id === "upload") {
    if (await attempt(form, () => upload(form))) show("verdict");
  } else if (form.id === "challenge") {
    if (await attempt(form, challenge, byId("challenge-refusal"))) show("challenges");
  } else if (await attempt(form, () => post(own(form.dataset.post)), byId("refusal"))) {
    if (form.dataset.post !== "api/sign-out") return show("verdict");
    remembered("key", "");
    location.replace(new URL("sign-in.html", ROOT));
  }
});

for (let shown; ; await pause(EVERY_MS)) {
  if (document.hidden) continue;
  const response = await request(new URL(own("api/me"), ROOT));
  const answer = await response?.json().catch(() => null);
  if (!answer) continue;
  if (response.status === 401) {
    location.replace(new URL("sign-in.html", ROOT));
    break;
  }
  const words = response.status === 409 ? `${answer.error} Open ${OWNER}'s link again, or reload.` : "";
  if (byId("notice").textContent !== words) byId("notice").textContent = words;
  byId("notice").hidden = !words;
  if (answer.news && answer.news !== shown && (await refresh())) shown = answer.news;
}
