// A person's game: shows what happens, and sends their answers.
import "../viewer.js";
import { askByClicks, askByForm } from "./questions.js";
import { ask, pause } from "./requests.js";

const WAITING_MS = 150;
const HEARTBEAT_MS = 15000;
const MOST_BEHIND = 14;

const viewer = document.querySelector("match-viewer");
const part = (selector) => viewer.querySelector(selector);
const game = location.pathname.replace(/\.html$/, "");

let status = viewer.initial;
let shown = null;
let draft = null;
let usesKeyboard = false;
let wake = () => {};

const page = {
  offer({ title = "Your move", advice = "", rings = [], controls = [] }) {
    part(".prompt h2").textContent = title;
    part(".advice").textContent = advice;
    part(".refusal").textContent = "";
    part(".overlay").replaceChildren(...rings);
    part(".question").replaceChildren(...controls);
    // What had the focus has just been replaced.
    if (usesKeyboard && document.activeElement === document.body) {
      part(".spot:not(.chosen), .question :is(button, :checked)")?.focus();
    }
  },

  async preview(action) {
    draft = action;
    const answer = await ask(`${game}/preview`, { prompt: status.prompt.id, action });
    if (draft !== action) return;
    refuse(answer);
    if (answer.parts) viewer.draw(answer.parts);
  },

  async send(action) {
    const { prompt } = status;
    if (!prompt || viewer.ariaBusy) return;
    viewer.ariaBusy = "true";
    const answer = await ask(`${game}/action`, { prompt: prompt.id, action });
    viewer.ariaBusy = null;
    if (!refuse(answer) && status.prompt?.id === prompt.id) {
      status = { ...status, prompt: null, answered: prompt.id };
      present();
    }
    wake();
  },
};

function refuse({ refusal, error }) {
  const words = error ?? (refusal ? `Not allowed: ${refusal}.` : "");
  part(".refusal").textContent = words;
  return Boolean(words);
}

/** Puts up what fits the status. What is already up stays, with any half-made action. */
function present() {
  const { prompt, ending, played } = status;
  const key = viewer.isAtEnd ? JSON.stringify([prompt?.id, ending, played > 0]) : "earlier";
  if (key === shown) return;
  shown = key;
  draft = null;
  part(".other-ways").hidden = !prompt || !viewer.isAtEnd;
  part(".afterwards").hidden = !ending.length || !viewer.isAtEnd;
  if (!viewer.isAtEnd) offerSkip();
  else if (ending.length) page.offer({ title: ending[0], advice: ending.slice(1).join(" ") });
  else if (prompt) (prompt.form ? askByForm : askByClicks)(prompt, page);
  else page.offer({ title: played ? "Your opponent is thinking…" : "Waiting for your opponent…" });
}

function offerSkip() {
  const skip = Object.assign(document.createElement("button"), { textContent: "Skip to the end" });
  skip.dataset.go = "last";
  page.offer({ title: "Showing what was played", controls: [skip] });
}

async function follow() {
  while (!status.ending.length) {
    const woken = new Promise((resolve) => (wake = resolve));
    await Promise.race([woken, pause(status.prompt ? HEARTBEAT_MS : WAITING_MS)]);
    const update = await ask(`${game}.json?since=${status.played}`);
    if (update.error) {
      refuse(update);
      await pause(HEARTBEAT_MS / 5);
      continue;
    }
    // This answer may have left the server before our action reached it.
    if (update.prompt && update.prompt.id === status.answered) continue;
    status = update;
    viewer.extend(update);
    // With three seats, the bots may have played on for long without the person.
    viewer.catchUp(MOST_BEHIND);
    present();
  }
}

addEventListener("keydown", () => (usesKeyboard = true));
addEventListener("pointerdown", () => (usesKeyboard = false));
viewer.addEventListener("frame", present);
part(".resign").addEventListener("click", () => page.send("forfeit"));
part(".other-ways form").addEventListener("submit", (event) => {
  event.preventDefault();
  page.send(event.target.elements.typed.value.trim());
  event.target.reset();
});
present();
follow();
