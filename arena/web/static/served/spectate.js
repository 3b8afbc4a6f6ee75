// Follows one playing of a match, and opens its replay when it is over.
import "../viewer.js";
import { ask, pause } from "./requests.js";

const EVERY_MS = 600;
const MOST_BEHIND = 5;

const viewer = document.querySelector("match-viewer");
const address = location.pathname.replace(/\.html$/, ".json");
const names = JSON.parse(viewer.querySelector("[data-bots]").dataset.bots);
const bots = new URLSearchParams(names.map((name) => ["bot", name]));

function showState(state) {
  for (const part of viewer.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== state;
  if (state === "live") return;
  for (const clock of viewer.querySelectorAll("[running]")) clock.removeAttribute("running");
}

for (let { played } = viewer.initial; ; ) {
  await pause(EVERY_MS);
  const update = await ask(`${address}?since=${played}&${bots}`);
  if (document.body.classList.contains("is-replaced")) {
    showState("lost");
    break;
  }
  if (update.replay) {
    location.replace(`${update.replay}#move=end`);
    break;
  }
  if (!update.views) {
    showState(update.error ? "lost" : update.state);
  } else if (update.playing === viewer.initial.playing) {
    showState("live");
    played = update.played;
    viewer.extend(update, MOST_BEHIND);
  } else {
    // It has begun again, so these moves don't follow from those shown.
    location.replace(location.pathname);
    break;
  }
}
