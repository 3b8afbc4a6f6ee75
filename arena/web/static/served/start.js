// The form that starts a game. Its choices are kept in the address.
import { refresh } from "./refresh.js";
import { ask } from "./requests.js";

const form = document.querySelector(".start");

function offerSeats() {
  const seats = Number(form.querySelector("[name=game]:checked").dataset.seats);
  for (const input of form.elements.seat) input.parentElement.hidden = input.value >= seats;
  if (form.elements.seat.value >= seats) form.elements.seat.value = 0;
}

form.addEventListener("change", () => {
  offerSeats();
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { seat, move, ...choices } = Object.fromEntries(new FormData(form));
  const button = form.querySelector("button");
  button.disabled = true;
  const answer = await ask("play", { ...choices, seat: Number(seat), move: move && Number(move) });
  button.disabled = false;
  form.querySelector(".refusal").textContent = answer.error ?? "";
  if (answer.page) location.assign(answer.page);
  else refresh();
});
addEventListener("pageshow", (event) => event.persisted && refresh());
offerSeats();
