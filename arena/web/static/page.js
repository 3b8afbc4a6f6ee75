// What every page does. Loaded before it is drawn, so that a chosen theme never flashes the other.
(() => {
  "use strict";
  const root = document.documentElement;

  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The browser forbids storage, so the choice lasts for this page only.
    }
  }

  withStorage((storage) => (root.dataset.theme = storage.getItem("theme") ?? ""));

  // Followed as a link, it would replace the part of the address that holds a replay's view.
  document.addEventListener("click", (event) => {
    if (!event.target.closest(".skip")) return;
    event.preventDefault();
    document.querySelector("main").focus();
  });

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".theme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem("theme", root.dataset.theme));
  });

  // After Back, a browser puts back what was last entered in a filter, which the address may not say.
  addEventListener("pageshow", () => setTimeout(() => document.querySelector(".filters")?.reset()));
})();
