// <match-viewer> steps through frames that the games drew in Python; it knows no rule.
// It neither imports nor exports, so that a report can run it from disk as a plain script.
"use strict";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "play" };
const SLIDE_MS = 280;

function tag(name, className, text = "") {
  return Object.assign(document.createElement(name), { className, textContent: text });
}

function clockFace(seconds) {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

// Fires "frame" whenever it shows one. With `data-follows`, it starts at the end.
class MatchViewer extends HTMLElement {
  #views = {};
  #view;
  #at = 0;
  #clocks = {};
  #timer = null;
  #linkTimer = null;

  connectedCallback() {
    this.initial = JSON.parse(this.#part("script").textContent);
    this.#view = Object.hasOwn(this.initial.views, "all") ? "all" : Object.keys(this.initial.views)[0];
    this.#add(this.initial);
    this.#listen();
    this.#followLink();
  }

  get isAtEnd() {
    return this.#at === this.#frames.length - 1;
  }

  /** Adds what has happened since, and plays it if the last frame was showing. */
  extend(update) {
    const wasAtEnd = this.isAtEnd;
    const known = this.#frames.length;
    this.#add(update);
    if (this.#frames.length === known) return;
    this.#showProgress();
    if (wasAtEnd) this.#play();
  }

  /** Skips ahead, so that no more than `most` frames are left to play. */
  catchUp(most) {
    if (this.#timer) this.#at = Math.max(this.#at, this.#frames.length - 1 - most);
  }

  /** Draws other parts in place of the frame's own. Python has escaped them. */
  draw(parts) {
    this.#part(".position").innerHTML = parts.join("");
  }

  go(where) {
    if (where === "play" && !this.#timer) return this.#play();
    this.#pause();
    const last = this.#frames.length - 1;
    const targets = { first: 0, back: this.#at - 1, forward: this.#at + 1, last, play: this.#at };
    this.#show(Math.max(0, Math.min(targets[where], last)));
    this.#writeLink();
  }

  get #frames() {
    return this.#views[this.#view].frames;
  }

  #part(selector) {
    return this.querySelector(selector);
  }

  #add(update) {
    Object.assign(this.#clocks, update.clocks);
    for (const [name, { frames, moves }] of Object.entries(update.views)) {
      const view = (this.#views[name] ??= { frames: [], moves: [] });
      for (const frame of frames) view.frames.push({ ...frame, library: update.parts });
      for (const move of moves) view.moves.push(move);
    }
    this.#listMoves();
  }

  #listen() {
    this.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      if (button) this.go(button.dataset.go);
      // Following the link that is already in the address bar changes no hash.
      if (event.target.closest("a")?.href === location.href) this.#followLink();
    });
    this.#part("[type=range]").addEventListener("input", (event) => {
      this.#at = Number(event.target.value);
      this.#pause();
      this.#show(this.#at);
      this.#writeLink();
    });
    this.#part(".views")?.addEventListener("change", (event) => {
      this.#switchTo(event.target.value);
      this.#show(this.#at);
      this.#writeLink();
    });
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("keydown", (event) => this.#press(event));
  }

  #press(event) {
    const { key, target } = event;
    const isForTarget = target.matches(key === " " ? "input, select, button, summary" : "input, select");
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!KEYS[key] || isForTarget || isModified || event.defaultPrevented) return;
    event.preventDefault();
    this.go(KEYS[key]);
  }

  #switchTo(view) {
    this.#view = view;
    this.#part(`.views [value="${view}"]`).checked = true;
    this.#part(".moves").replaceChildren();
    this.#listMoves();
  }

  #link(move, step) {
    const view = this.#part(".views") && this.#view !== "all" ? `&view=${this.#view}` : "";
    return `#move=${move}${step ? `&step=${step}` : ""}${view}`;
  }

  #writeLink() {
    if ("follows" in this.dataset) return;
    const { move, step } = this.#frames[this.#at];
    // Browsers limit how often the address may change, and a held key would pass the limit.
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => history.replaceState(null, "", this.#link(move, step)), 150);
  }

  #followLink() {
    clearTimeout(this.#linkTimer);
    const asked = new URLSearchParams(location.hash.slice(1));
    const view = asked.get("view") ?? "all";
    if (view !== this.#view && Object.hasOwn(this.#views, view)) this.#switchTo(view);
    const move = Number(asked.get("move") ?? ("follows" in this.dataset ? Infinity : 0));
    const step = Number(asked.get("step"));
    const found = this.#frames.findIndex((at) => at.move >= move && (!at.step || at.step === step));
    this.#pause();
    this.#show(found < 0 ? this.#frames.length - 1 : found);
  }

  #play() {
    if (this.#timer) return;
    const advance = () => {
      this.#timer = setTimeout(advance, Number(this.#part(".speed").value));
      this.#show(this.isAtEnd ? 0 : this.#at + 1);
      if (this.isAtEnd) this.#pause();
      this.#writeLink();
    };
    this.#showPlaying(true);
    advance();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#showPlaying(false);
  }

  #showPlaying(isPlaying) {
    this.classList.toggle("playing", isPlaying);
    this.#part("[data-go=play]").ariaLabel = isPlaying ? "Pause" : "Play";
    this.#part(".caption").ariaLive = isPlaying && !("follows" in this.dataset) ? "off" : "polite";
  }

  #show(at) {
    const isNext = at === this.#at + 1;
    this.#at = at;
    const frame = this.#frames[at];
    this.#part(".board").setAttribute("viewBox", `0 0 ${frame.size.join(" ")}`);
    this.draw(frame.parts.map((number) => frame.library[number]));
    if (isNext) this.#slide();
    this.#part(".caption").replaceChildren(...frame.caption.map((line) => tag("p", "", line)));
    this.#part(".note").textContent = frame.note;
    this.#showPlayers(frame);
    this.#showProgress();
    this.#markMoves(frame);
    this.dispatchEvent(new Event("frame"));
  }

  #slide() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const duration = Math.min(SLIDE_MS, Number(this.#part(".speed").value));
    for (const piece of this.querySelectorAll("[data-from]")) {
      const [x, y] = piece.dataset.from.split(",");
      piece.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration, easing: "ease-out" });
    }
  }

  #showPlayers(frame) {
    this.querySelectorAll(".players li").forEach((player, seat) => {
      const seconds = this.#clocks[frame.move]?.[seat];
      player.classList.toggle("acting", frame.turn.includes(seat));
      player.querySelector(".score").textContent = frame.scores?.[seat] ?? "";
      // Live, the clocks are known only for some moves, and the last reading stands.
      if (seconds !== undefined) player.querySelector(".clock").textContent = clockFace(seconds);
    });
  }

  #showProgress() {
    const words = `Move ${this.#frames[this.#at].move} of ${this.#frames.at(-1).move}`;
    const slider = this.#part("[type=range]");
    Object.assign(slider, { max: this.#frames.length - 1, value: this.#at, ariaValueText: words });
    this.#part(".counter").textContent = words;
  }

  #listMoves() {
    const list = this.#part(".moves");
    const { moves } = this.#views[this.#view];
    for (let index = list.children.length; index < moves.length; index++) {
      const link = Object.assign(tag("a", ""), { href: this.#link(index + 1), tabIndex: -1 });
      link.append(
        tag("small", "", index + 1),
        tag("span", `token seat${moves[index].seat}`),
        tag("code", "", moves[index].action),
        tag("small", "", this.initial.times?.[index]),
      );
      list.appendChild(tag("li", "")).append(link);
    }
  }

  #markMoves(frame) {
    const list = this.#part(".moves");
    const earlier = this.#frames.findLast((other) => other.move < frame.move)?.move ?? 0;
    const current = [...list.children].slice(earlier, frame.move);
    for (const item of list.querySelectorAll("[aria-current]")) item.ariaCurrent = null;
    for (const item of current) item.ariaCurrent = "step";
    list.scrollTop = (current[0]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
}

customElements.define("match-viewer", MatchViewer);
