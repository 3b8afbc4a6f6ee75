// <game-clock seconds="9.5" running> shows a seat's time, and counts it down while it runs.
"use strict";

customElements.define("game-clock", class extends HTMLElement {
  static observedAttributes = ["seconds", "running"];
  // Readings come every second or so. If they stop, nobody knows that the bot still thinks.
  static #MOST_GUESSED_SECONDS = 4;
  #timer;

  attributeChangedCallback() {
    clearTimeout(this.#timer);
    this.#tick(performance.now());
  }

  #tick(readAt) {
    const isRunning = this.hasAttribute("running");
    const passed = isRunning ? (performance.now() - readAt) / 1000 : 0;
    const left = Math.max(0, this.getAttribute("seconds") - passed);
    const minutes = `${Math.floor(left / 60)}:${String(Math.floor(left % 60)).padStart(2, "0")}`;
    this.textContent = left < 60 ? `${left.toFixed(left < 10 && !isRunning ? 2 : 1)} s` : minutes;
    if (isRunning && passed < this.constructor.#MOST_GUESSED_SECONDS) {
      this.#timer = setTimeout(() => this.#tick(readAt), 100);
    }
  }
});
