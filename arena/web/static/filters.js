// Filters and pages a report's list of matches, by the same addresses as the server does.
"use strict";

const asked = new URLSearchParams(location.search);
const form = document.querySelector(".filters");

function isWanted(row) {
  const bots = JSON.parse(row.dataset.bots);
  const reasons = JSON.parse(row.dataset.reasons);
  const named = [asked.get("bot"), asked.get("opponent")].filter(Boolean);
  const forfeited = asked.get("bot") ? reasons[bots.indexOf(asked.get("bot"))] : reasons.some(Boolean);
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

if (asked.get("opponent") === asked.get("bot")) asked.delete("opponent");
for (const option of form.querySelectorAll("option")) {
  option.defaultSelected = option.value === (asked.get(option.parentElement.name) ?? "");
}
form.elements.forfeits.defaultChecked = Boolean(asked.get("forfeits"));
showPage();
