// Follows a running match, and opens its replay when it is over.
import "../viewer.js";
import { ask, pause } from "./requests.js";

const EVERY_MS = 600;
const MOST_BEHIND = 5;

const viewer = document.querySelector("match-viewer");
const status = viewer.querySelector(".verdict [role=status]");
const whileRunning = status.textContent;
const footage = location.pathname.replace(/\.html$/, ".json");

let played = viewer.initial.played;
for (;;) {
  await pause(EVERY_MS);
  const news = await ask(`${footage}?since=${played}`);
  if (news.replay) {
    location.replace(`${news.replay}#move=end`);
    break;
  }
  status.textContent = news.views ? whileRunning : (news.error ?? "Waiting for the result…");
  if (!news.views) continue;
  if (news.played < played) {
    // It was called off, and has begun again.
    location.reload();
    break;
  }
  played = news.played;
  viewer.extend(news);
  viewer.catchUp(MOST_BEHIND);
}
