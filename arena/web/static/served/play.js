// A person's game: shows what happens, and sends their answers.
import "../viewer.js";
import { drafted, keep } from "./draft.js";
import { askByClicks, askByForm } from "./questions.js";
import { ask, pause } from "./requests.js";

const WAITING_MS = 150;
const HEARTBEAT_MS = 3000;
const RETRY_MS = 1000;
const MOST_BEHIND = 14;
const RESIGN = "forfeit";

const viewer = document.querySelector("match-viewer");
const part = (selector) => viewer.querySelector(selector);
const box = part("[name=typed]");
const game = location.pathname.replace(/\.html$/, "");

let status = viewer.initial;
let answered = null;
let offered = null;
let plan = {};
let answersByKeys = false;
let wake = () => {};

const openPrompt = () => (status.prompt?.id === answered ? null : status.prompt);

const page = {
  offer({ title = "Your move", advice = "", rings = [], controls = [] }) {
    part(".prompt h2").textContent = title;
    part(".advice").textContent = advice;
    part(".overlay").replaceChildren(...rings);
    part(".question").replaceChildren(...controls);
    // What had the focus has just been replaced.
    if (answersByKeys && document.activeElement === document.body) {
      part(".spot:not(.chosen), .buttons button, .question :checked")?.focus();
    }
  },

  async preview(action) {
    const asked = (plan = { prompt: status.prompt.id });
    const answer = await ask(`${game}/preview`, { prompt: asked.prompt, action });
    Object.assign(asked, answer);
    showPlan();
  },

  /** Says whether the action was taken. */
  async send(action) {
    const prompt = openPrompt();
    if (!prompt || viewer.ariaBusy) return false;
    viewer.ariaBusy = "true";
    const answer = await deliver(prompt.id, action);
    viewer.ariaBusy = null;
    part(".refusal").textContent = refusal(answer);
    const isTaken = !answer.error && !answer.refusal;
    if (isTaken) {
      answered = prompt.id;
      viewer.go("last");
    }
    wake();
    return isTaken;
  },
};

/** The answer to an action. If that is lost, the game itself tells whether the action arrived. */
async function deliver(prompt, action) {
  let answer = await ask(`${game}/action`, { prompt, action });
  if (!answer.isLost) return answer;
  part(".refusal").textContent = "The server did not answer. Finding out whether that was played…";
  while ((answer = await ask(`${game}.json?since=${status.played}`)).isLost) await pause(RETRY_MS);
  return answer.prompt?.id === prompt ? { error: "That was not sent. Try again." } : {};
}

async function resign() {
  const answer = await ask(`${game}/action`, { prompt: 0, action: RESIGN });
  part(".refusal").textContent = refusal(answer);
  viewer.go("last");
  wake();
}

function refusal({ refusal, error }) {
  return error ?? (refusal ? `Not allowed: ${refusal}.` : "");
}

/** Puts up what fits the status. What is already up stays, and so does the focus. */
function present() {
  const [prompt, { ending, played }] = [openPrompt(), status];
  part(".typing").hidden = part(".resigning").hidden = ending.length > 0;
  part(".afterwards").hidden = !ending.length || !viewer.isAtEnd;
  part(".printed").hidden = !ending.length || !status.errors.length;
  part(".printed").textContent = status.errors.join("\n\n");
  part(".queue").hidden = !drafted().queue.length || Boolean(prompt) || ending.length > 0;
  part(".queue code").textContent = drafted().queue.join(" ");
  if (prompt) box.placeholder = `such as ${prompt.example}`;
  if (prompt && prompt.id !== drafted().prompt) keep({ prompt: prompt.id, clicks: [], fields: [] });

  const key = viewer.isAtEnd ? JSON.stringify([prompt?.id, ending, played > 0]) : "earlier";
  if (key === offered) return;
  offered = key;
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

function showPlan() {
  if (!viewer.isAtEnd || !openPrompt() || plan.prompt !== openPrompt().id) return;
  if (plan.parts) viewer.draw(plan.parts);
  part(".plan").textContent = plan.isLost ? "" : (plan.note ?? refusal(plan));
}

/** `queue` has the typed actions that wait for their decision. */
function setTyped(typed, queue) {
  keep({ typed, queue });
  if (box.value !== typed) box.value = typed;
  present();
}

function returnToBox(...actions) {
  const texts = [...actions, ...drafted().queue, drafted().typed];
  setTyped(texts.filter(Boolean).join(" "), []);
}

async function sendQueued() {
  const [action, ...rest] = drafted().queue;
  if (!action || !openPrompt() || viewer.ariaBusy) return;
  setTyped(box.value, rest);
  if (!(await page.send(action))) returnToBox(action);
}

async function follow() {
  while (!status.ending.length) {
    const woken = new Promise((resolve) => (wake = resolve));
    const update = await ask(`${game}.json?since=${status.played}`);
    if (!update.error) {
      if (update.played > status.played || update.ending.length) part(".refusal").textContent = "";
      status = update;
      // With three seats, the bots may have played on for long without the person.
      viewer.extend(update, MOST_BEHIND);
    } else if (update.gone) {
      status = { ...status, prompt: null, ending: ["This game was closed", update.error] };
    }
    present();
    sendQueued();
    await Promise.race([woken, pause(openPrompt() || update.error ? HEARTBEAT_MS : WAITING_MS)]);
  }
}

function offerToResign(isAsked) {
  part(".resign").hidden = isAsked;
  part(".confirm").hidden = !isAsked;
  part(isAsked ? ".play-on-instead" : ".resign").focus();
}

addEventListener("keydown", (event) => {
  const isText = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  // Wherever the focus is, what is typed goes into the box, so that Enter sends it and nothing else.
  if (isText) box.focus();
  if (isText || event.key === "Enter" || event.key === " ") {
    answersByKeys = !isText && Boolean(event.target.closest(".question, .overlay"));
  }
}, { capture: true });
// The next choice appears where the last one was, so a double click or a held key would make both.
for (const type of ["click", "keydown"]) {
  viewer.addEventListener(type, (event) => {
    const isRepeat = event.detail > 1 || (event.repeat && ["Enter", " "].includes(event.key));
    if (!isRepeat || !event.target.closest(".question button, .spot, .resigning button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
addEventListener("pointerdown", () => (answersByKeys = false));
viewer.addEventListener("frame", () => {
  present();
  showPlan();
});
box.addEventListener("input", () => keep({ typed: box.value }));
part(".typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) setTyped("", [...drafted().queue, box.value.trim()]);
  box.focus();
  sendQueued();
});
part(".queue button").addEventListener("click", () => returnToBox());
part(".resign").addEventListener("click", () => offerToResign(true));
part(".play-on-instead").addEventListener("click", () => offerToResign(false));
part(".really-resign").addEventListener("click", resign);
returnToBox();
follow();
