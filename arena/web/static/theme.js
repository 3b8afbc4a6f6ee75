// Loaded before the page is drawn, so that a chosen theme never flashes the other.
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

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".theme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem("theme", root.dataset.theme));
  });
})();
