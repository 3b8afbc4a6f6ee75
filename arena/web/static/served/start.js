// The form that starts a game.
import { ask } from "./requests.js";

const form = document.querySelector(".start");

function offerSeats() {
  const seats = Number(form.querySelector("[name=game]:checked").dataset.seats);
  for (const input of form.elements.seat) input.parentElement.hidden = input.value >= seats;
  if (form.elements.seat.value >= seats) form.elements.seat.value = 0;
}

form.addEventListener("change", offerSeats);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { game, opponent, seat } = Object.fromEntries(new FormData(form));
  const button = form.querySelector("button");
  button.disabled = true;
  const answer = await ask("play", { game, opponent, seat: Number(seat) });
  button.disabled = false;
  form.querySelector(".refusal").textContent = answer.error ?? "";
  if (answer.page) location.assign(answer.page);
});
offerSeats();
