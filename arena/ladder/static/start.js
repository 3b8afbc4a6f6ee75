// The start page: joining by an open link, and fetching a starter.
import { ROOT, attempt, byId, post, remembered, withKey } from "./posting.js";

const all = (selector) => document.querySelectorAll(selector);

let link = "";

function showJoined(name, key) {
  byId("name").textContent = name;
  byId("link").value = new URL(`sign-in.html#${key}`, ROOT);
  all("[data-key]").forEach((place) => (place.textContent = key));
  byId("signed-in").hidden = byId("own-link").hidden = false;
  byId("join").hidden = byId("no-link").hidden = true;
}

function offerToJoin() {
  // Remembered, so that a look at the rules doesn't lose it.
  link = remembered("link", location.hash.match(/arena_\w+/)?.[0]);
  if (remembered("key") && remembered("name") === byId("name").textContent) {
    showJoined(remembered("name"), remembered("key"));
  } else if (link && byId("signed-in").hidden) {
    // Joining again would sign this entrant out, who may not have saved their link.
    byId("join").hidden = false;
    byId("no-link").hidden = true;
  }
}

byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = JSON.stringify({ name: byId("typed").value });
  const joined = await attempt(byId("join"), () => post("api/entrants", { headers: withKey(link), body }));
  if (!joined) return;
  await post("api/sign-in", { headers: withKey(joined.key) });
  showJoined(remembered("name", joined.name), remembered("key", joined.key));
  byId("link").focus();
});

document.querySelector("[data-copy]").addEventListener("click", async ({ target }) => {
  byId("link").select();
  // Browsers offer the clipboard only over HTTPS. Elsewhere the link is at least selected.
  await navigator.clipboard?.writeText(byId("link").value).then(() => (target.textContent = "Copied"), () => {});
});

// The first download of a starter waits for its libraries, so the page says what is going on.
for (const starter of all("[data-starter]")) {
  let isReady = false;
  starter.addEventListener("click", async (event) => {
    if (isReady) return;
    event.preventDefault();
    const say = (words) => (byId("fetching").textContent = words);
    say(`Packing the ${starter.textContent} starter. The first time, that can take a few minutes.`);
    let response;
    do response = await fetch(starter.href, { method: "HEAD" }).catch(() => null);
    while (response?.status === 504); // a proxy has lost patience
    if (!response?.ok) {
      const answer = await fetch(starter.href).then((again) => again.json()).catch(() => ({}));
      return say(answer.error ?? "The ladder can't be reached. Try again in a moment.");
    }
    isReady = true;
    starter.click();
    say(`The ${starter.textContent} starter is in your downloads. Now upload it.`);
  });
}

all("[data-address]").forEach((place) => (place.textContent = ROOT));
addEventListener("hashchange", offerToJoin);
offerToJoin();
