// Keeps the parts of a page that are marked `data-live` up to date.
import { ask, pause } from "./requests.js";

const PULSE = new URL("../../pulse.json", import.meta.url);
const EVERY_MS = 1000;

const regions = (page) => [...page.querySelectorAll("[data-live]")];
const names = (page) => regions(page).map((region) => region.dataset.live).join();

function update(region, fresh) {
  if (region.isEqualNode(fresh)) return;
  const focused = region.contains(document.activeElement) && document.activeElement.href;
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scroll").forEach((box, index) => (box.scrollLeft = scrolled[index]));
  [...region.querySelectorAll("a")].find((a) => a.href === focused)?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A link must stay put while someone aims at it, and is never followed if replaced mid-click.
  if (document.querySelector("a:active, .matches a:hover")) return false;
  if (names(page) === names(document)) {
    const fresh = regions(page);
    regions(document).forEach((region, index) => update(region, fresh[index]));
  } else {
    location.reload();
  }
  return true;
}

let shown;
for (;;) {
  await pause(EVERY_MS);
  if (document.hidden) continue;
  const answer = await ask(PULSE);
  const showsBoards = document.querySelector("[data-live=running]");
  const pulse = JSON.stringify([answer.results, showsBoards && answer.moves]);
  if (!answer.error && pulse !== shown && (await refresh())) shown = pulse;
}
