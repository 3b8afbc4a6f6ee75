// Follows a running match, and opens its replay when it is over.
import "../viewer.js";
import { ask, pause } from "./requests.js";

const EVERY_MS = 600;
const MOST_BEHIND = 5;

const viewer = document.querySelector("match-viewer");
const status = viewer.querySelector(".verdict [role=status]");
const whileRunning = status.textContent;
const address = location.pathname.replace(/\.html$/, ".json");

let played = viewer.initial.played;
for (;;) {
  await pause(EVERY_MS);
  const update = await ask(`${address}?since=${played}`);
  if (update.replay) {
    location.replace(`${update.replay}#move=end`);
    break;
  }
  status.textContent = update.views ? whileRunning : (update.error ?? "Waiting for the result…");
  if (!update.views) continue;
  if (update.played < played) {
    // It was called off, and has begun again.
    location.reload();
    break;
  }
  played = update.played;
  viewer.extend(update);
  viewer.catchUp(MOST_BEHIND);
}
