// <match-viewer> steps through frames that the games drew in Python; it knows no rule.
// It neither imports nor exports, so that a report can run it from disk as a plain script.
"use strict";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "play" };
const SLIDE_MS = 280;
const SETTLE_MS = 150;

function tag(name, className, text = "") {
  return Object.assign(document.createElement(name), { className, textContent: text });
}

// Its state is a view and a frame, and the address always names both. Fires "frame" whenever it
// shows one. With `data-follows` the match goes on, and an address with no move means the latest.
class MatchViewer extends HTMLElement {
  #views = {};
  #clocks = {};
  #thinking = [];
  #view;
  #at = 0;
  #better; // The number of the move in whose place the better one is drawn.
  #timer = null;
  #isCatchingUp = false;
  #addressTimer;

  connectedCallback() {
    this.initial = JSON.parse(this.#part("script").textContent);
    this.#add(this.initial);
    this.#listen();
    this.#readAddress();
  }

  get isAtEnd() {
    return this.#at === this.#frames.length - 1;
  }

  /** Adds what has happened since. If it was following, it plays the last `most` frames of that. */
  extend(update, most) {
    const wasFollowing = this.isAtEnd || this.#isCatchingUp;
    this.#add(update);
    this.#listMoves();
    this.#showPlayers();
    this.#showProgress();
    if (!wasFollowing || this.isAtEnd) return;
    this.#at = Math.max(this.#at, this.#frames.length - 1 - most);
    this.#isCatchingUp = true;
    if (!this.#timer) this.#play();
  }

  /** Draws other parts in place of the frame's own. Python has escaped them. */
  draw(parts) {
    this.#part(".position").innerHTML = parts.join("");
  }

  go(where, isHeld = false) {
    if (where === "play" && !this.#timer) return this.#play();
    const last = this.#frames.length - 1;
    const targets = { first: 0, back: this.#at - 1, forward: this.#at + 1, last, play: this.#at };
    this.#stopAt(Math.max(0, Math.min(targets[where], last)), isHeld);
  }

  get #frames() {
    return this.#views[this.#view].frames;
  }

  get #follows() {
    return "follows" in this.dataset;
  }

  #part(selector) {
    return this.querySelector(selector);
  }

  #add(update) {
    Object.assign(this.#clocks, update.clocks);
    this.#thinking = update.thinking ?? [];
    for (const [name, { frames, moves }] of Object.entries(update.views)) {
      const view = (this.#views[name] ??= { frames: [], moves: [] });
      for (const frame of frames) view.frames.push({ ...frame, library: update.parts });
      for (const move of moves) view.moves.push(move);
    }
  }

  #listen() {
    this.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      if (button) this.go(button.dataset.go);
    });
    const slider = this.#part("[type=range]");
    slider.addEventListener("input", () => this.#stopAt(Number(slider.value), true));
    slider.addEventListener("change", () => this.#writeAddress());
    this.#part(".views")?.addEventListener("change", (event) => {
      this.#switchTo(event.target.value);
      this.#stopAt(this.#at);
    });
    addEventListener("hashchange", () => this.#readAddress());
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", () => this.#addressTimer && this.#writeAddress());
  }

  #press(event) {
    const { key, target } = event;
    const isForTarget = target.matches(key === " " ? "input, select, button, summary" : "form *");
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!KEYS[key] || isForTarget || isModified || event.defaultPrevented) return;
    event.preventDefault();
    this.go(KEYS[key], event.repeat);
  }

  #address(move, step, better) {
    const view = this.#view === this.initial.view ? undefined : this.#view;
    const fields = { move, step, view, better };
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    return given.length ? `#${new URLSearchParams(given)}` : "";
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = null;
    const { move, step } = this.#frames[this.#at];
    const isLatest = this.#follows && (this.isAtEnd || this.#isCatchingUp);
    const hash = isLatest ? this.#address() : this.#address(move, step, this.#better);
    if (hash === location.hash) return;
    history.replaceState(null, "", location.pathname + location.search + hash);
  }

  #readAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const view = asked.get("view") ?? this.initial.view;
    const isClear = /^#?((move=(\d+|end)|(step|better)=\d+|view=\w+)(&|$))*$/.test(location.hash);
    // An address that makes no sense may have been meant for a seat, so it shows no secret.
    const safest = this.#views.spectator ? "spectator" : this.initial.view;
    this.#switchTo(isClear && Object.hasOwn(this.#views, view) ? view : safest);

    const move = Number(asked.get("move") ?? (this.#follows ? Infinity : 0));
    const step = Number(asked.get("step"));
    const found = this.#frames.findIndex((at) => at.move >= move && (!at.step || at.step === step));
    this.#pause();
    this.#show(found < 0 ? this.#frames.length - 1 : found, asked.get("better"));
    if (this.#better) this.#part(".stage").scrollIntoView({ block: "nearest" });
    if (location.hash) this.#writeAddress();
  }

  #switchTo(view) {
    if (view === this.#view) return;
    this.#view = view;
    for (const radio of this.querySelectorAll(".views input")) radio.checked = radio.value === view;
    for (const link of this.querySelectorAll("[data-move]")) {
      link.setAttribute("href", this.#address(link.dataset.move));
    }
    for (const part of this.querySelectorAll("[data-private]")) {
      part.hidden = view !== "all" && view !== part.dataset.private;
    }
    this.#part(".moves").replaceChildren();
    this.#listMoves();
  }

  #stopAt(at, isHeld = false) {
    this.#pause();
    this.#show(at);
    if (!isHeld) return this.#writeAddress();
    // Browsers limit how often the address may change, and a held key or a drag would pass that.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#writeAddress(), SETTLE_MS);
  }

  #play() {
    const advance = () => {
      this.#timer = setTimeout(advance, Number(this.#part(".speed").value));
      this.#show(this.isAtEnd ? 0 : this.#at + 1);
      if (this.isAtEnd) this.#pause();
      this.#writeAddress();
    };
    this.#showPlaying(true);
    advance();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#isCatchingUp = false;
    this.#showPlaying(false);
  }

  #showPlaying(isPlaying) {
    this.classList.toggle("playing", isPlaying);
    this.#part("[data-go=play]").ariaLabel = isPlaying ? "Pause" : "Play";
    this.#part(".caption").ariaLive = isPlaying && !this.#follows ? "off" : "polite";
  }

  #show(at, better) {
    const isNext = at === this.#at + 1;
    // A move that was never played may uncover a secret, so only one view has it.
    const instead = this.#view === "all" && this.initial.better?.[Number(better)];
    [this.#at, this.#better] = [at, instead ? better : undefined];
    const frame = { ...this.#frames[at], ...instead };
    const earlier = this.#frames.findLast((other) => other.move < frame.move)?.move ?? 0;
    this.#part(".board").setAttribute("viewBox", `0 0 ${frame.size.join(" ")}`);
    this.draw(instead ? [frame.picture] : frame.parts.map((number) => frame.library[number]));
    this.classList.toggle("supposing", Boolean(instead));
    if (isNext) this.#slide();
    this.#part(".caption").replaceChildren(...frame.caption.map((line) => tag("p", "", line)));
    this.#part(".note").textContent = frame.note;
    this.#showPlayers();
    this.#showProgress();
    this.#markMoves(earlier, frame.move);
    this.#showNotes(earlier, frame.move);
    this.#offerToPlayOn(frame.step ? earlier : frame.move);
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

  #showPlayers() {
    const frame = this.#frames[this.#at];
    this.querySelectorAll(".players li").forEach((player, seat) => {
      player.classList.toggle("acting", frame.turn.includes(seat));
      player.querySelector(".score").textContent = frame.scores?.[seat] ?? "";
      // Live, the clocks are known only for some moves, and the last reading stands.
      const [clock, seconds] = [player.querySelector(".clock"), this.#clocks[frame.move]?.[seat]];
      if (seconds === undefined || seconds === null) return;
      clock.setAttribute("seconds", seconds);
      clock.toggleAttribute("running", this.isAtEnd && this.#thinking.includes(seat));
    });
  }

  #showProgress() {
    const [{ move }, last] = [this.#frames[this.#at], this.#frames.at(-1).move];
    const words = `Move ${move} of ${last}`;
    const slider = this.#part("[type=range]");
    Object.assign(slider, { max: this.#frames.length - 1, value: this.#at, ariaValueText: words });
    this.#part(".counter").textContent = words;
    for (const cursor of this.querySelectorAll(".plot .cursor")) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * move) / last}%`);
    }
  }

  #listMoves() {
    const list = this.#part(".moves");
    const { moves } = this.#views[this.#view];
    for (let index = list.children.length; index < moves.length; index++) {
      const link = Object.assign(tag("a", ""), { href: this.#address(index + 1), tabIndex: -1 });
      link.append(
        tag("small", "", index + 1),
        tag("span", `token seat${moves[index].seat}`),
        tag("code", "", moves[index].action),
        tag("small", "", this.initial.times?.[index]),
      );
      const isJudged = ["all", String(moves[index].seat)].includes(this.#view);
      if (isJudged && this.initial.better?.[index + 1]) {
        link.lastChild.before(tag("span", "tag", "mistake"));
      }
      list.appendChild(tag("li", "")).append(link);
    }
  }

  #markMoves(from, to) {
    const list = this.#part(".moves");
    const current = [...list.children].slice(from, to);
    for (const item of list.querySelectorAll("[aria-current]")) item.ariaCurrent = null;
    for (const item of current) item.ariaCurrent = "step";
    list.scrollTop = (current[0]?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  #showNotes(from, to) {
    const noted = this.#views[this.#view].moves.slice(from, to).filter((move) => move.note);
    this.#part(".bot-notes")?.replaceChildren(
      ...noted.map(({ seat, note: [heading, text] }) => {
        const line = tag("p", "");
        line.append(tag("span", `token seat${seat}`), tag("b", "", heading), tag("span", "", text));
        return line;
      }),
    );
  }

  #offerToPlayOn(move) {
    const link = this.#part(".play-on");
    if (!link) return;
    const asked = new URLSearchParams({ match: link.dataset.match, move });
    if (/^\d$/.test(this.#view)) asked.set("seat", this.#view);
    link.search = asked;
    link.classList.toggle("unavailable", this.isAtEnd);
  }
}

customElements.define("match-viewer", MatchViewer);
