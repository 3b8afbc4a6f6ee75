// What the person has entered and not yet played. It outlasts a step back and a reload.

const KEY = `draft ${location.pathname}`;

let draft = { typed: "", queue: [], prompt: null, clicks: [], fields: [] };
try {
  draft = JSON.parse(sessionStorage.getItem(KEY)) ?? draft;
} catch {
  // The browser forbids storage, so the draft lasts for this page only.
}

export const drafted = () => draft;

export function keep(changes) {
  draft = { ...draft, ...changes };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // As above.
  }
}
