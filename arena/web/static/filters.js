// Filters and pages a report's list of matches, by the same addresses as the server does.
"use strict";

const asked = new URLSearchParams(location.search);
const form = document.querySelector(".filters");

function isWanted(row) {
  const bots = JSON.parse(row.dataset.bots);
  const reasons = JSON.parse(row.dataset.reasons);
  const named = [asked.get("bot"), asked.get("opponent")].filter(Boolean);
  const forfeited = named.length ? reasons[bots.indexOf(named[0])] : reasons.some(Boolean);
  return (
    (!asked.get("game") || asked.get("game") === row.dataset.game) &&
    named.every((name) => bots.includes(name)) &&
    (!asked.get("forfeits") || forfeited)
  );
}

function offerPage(rel, page, exists) {
  const link = document.querySelector(`.pager [rel=${rel}]`);
  link.search = new URLSearchParams({ ...Object.fromEntries(asked), page });
  link.hidden = !exists;
}

function showPage() {
  const size = Number(form.dataset.pageSize);
  const page = Math.max(1, Number.parseInt(asked.get("page")) || 1);
  const body = document.querySelector(".matches tbody");
  const wanted = [...body.rows].filter(isWanted);
  body.replaceChildren(...wanted.slice((page - 1) * size, page * size));
  document.querySelector(".empty").hidden = body.rows.length > 0;
  offerPage("prev", page - 1, page > 1);
  offerPage("next", page + 1, page * size < wanted.length);
}

for (const name of ["game", "bot", "opponent"]) form.elements[name].value = asked.get(name) ?? "";
form.elements.forfeits.checked = Boolean(asked.get("forfeits"));
showPage();
