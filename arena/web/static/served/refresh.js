// Keeps every served page true: the run's state, whether the server answers, and the parts that
// are marked `data-live`.
import { ask, pause, request } from "./requests.js";

const PULSE = new URL("../../pulse.json", import.meta.url);
const FRONT = new URL("../../index.html", import.meta.url);
const CONTEST = document.body.dataset.contest;
const EVERY_MS = 1000;
const AIMING_MS = 400;

const regions = (page) => [...page.querySelectorAll("[data-live]")];
const names = (page) => regions(page).map((region) => region.dataset.live).join();

let aimedAt = -Infinity;

const CONTROLS = "a, button, select";
const labelOf = (control) => control.href ?? (control.id || control.ariaLabel || control.textContent);

/** Keeps what the reader has done there: the focus, the choices and the scrolling. */
function update(region, fresh) {
  if (region.isEqualNode(fresh)) return;
  const focused = region.contains(document.activeElement) && labelOf(document.activeElement);
  const chosen = new Map([...region.querySelectorAll("select")].map((one) => [one.id, one.value]));
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scroll").forEach((box, index) => (box.scrollLeft = scrolled[index]));
  for (const option of region.querySelectorAll("option")) {
    if (option.value === chosen.get(option.closest("select").id)) option.selected = true;
  }
  [...region.querySelectorAll(CONTROLS)].find((one) => labelOf(one) === focused)?.focus({ preventScroll: true });
}

let latest = Promise.resolve();

/** Fetches the page's live parts again, after any fetch before it. Says whether it could. */
export const refresh = () => (latest = latest.then(fetchParts));

async function fetchParts() {
  const response = await request(document.querySelector("[data-source]")?.dataset.source ?? location);
  const html = response?.ok && (await response.text().catch(() => ""));
  // A link stays put while the pointer comes up to it, and is never followed if replaced mid-click.
  const isAimedAt = performance.now() - aimedAt < AIMING_MS || document.querySelector(":is(a, button):active");
  if (!html || isAimedAt) return false;
  const page = new DOMParser().parseFromString(html, "text/html");
  if (names(page) !== names(document)) location.reload();
  else regions(page).forEach((fresh, index) => update(regions(document)[index], fresh));
  // A match that is set aside leaves its address to its next playing.
  const address = document.querySelector("[rel=canonical]")?.getAttribute("href");
  if (address) history.replaceState(null, "", address + location.hash);
  return true;
}

function showState({ error, isLost, run }) {
  const notice = document.querySelector(".lost");
  const words = error ? `${error} What this page shows may be out of date.` : "";
  if (notice.textContent !== words) notice.textContent = words;
  document.body.classList.toggle("is-lost", Boolean(isLost));
  if (error) return;
  const strip = document.querySelector(".run-state");
  const fresh = strip.cloneNode();
  fresh.innerHTML = run;
  update(strip, fresh);
}

// A person's game goes on whatever becomes of the contest.
const isReplaced = ({ contest }) =>
  contest && CONTEST && contest !== CONTEST && !document.querySelector(".prompt");

/** Shows the new contest's page at this address. A match's page stays, and says that it is old. */
async function leave() {
  if (!document.querySelector("match-viewer") && (await request(location))?.ok) return location.reload();
  document.body.classList.add("is-lost", "is-replaced");
  const notice = document.querySelector(".lost");
  if (notice.querySelector("a")) return;
  const link = Object.assign(document.createElement("a"), { href: FRONT, textContent: "See the new one" });
  notice.replaceChildren("This page is of a contest that was started afresh.", link);
}

async function follow() {
  for (let shown; ; await pause(EVERY_MS)) {
    if (document.hidden) continue;
    const pulse = await ask(PULSE);
    if (isReplaced(pulse)) {
      await leave();
      continue;
    }
    showState(pulse);
    if (pulse.error || !regions(document).length) continue;
    const showsBoards = document.querySelector("[data-live=running]");
    const seen = JSON.stringify([pulse.results, pulse.run, showsBoards && pulse.moves]);
    if (seen !== shown && (await refresh())) shown = seen;
  }
}

addEventListener("pointermove", (event) => {
  const hasMoved = event.movementX || event.movementY;
  if (hasMoved && event.target.closest?.("[data-live] :is(a, button)")) aimedAt = performance.now();
});
pause(EVERY_MS).then(follow);
