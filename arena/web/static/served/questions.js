// The two ways to enter an action: by a series of clicks, or in a form. Python describes both.
import { drafted, keep } from "./draft.js";

const SVG = "http://www.w3.org/2000/svg";

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}

function spot(name, [x, y], onclick, className) {
  const circle = document.createElementNS(SVG, "circle");
  const attributes = { cx: x, cy: y, r: 45, class: className, role: "button", tabindex: 0 };
  for (const [key, value] of Object.entries(attributes)) circle.setAttribute(key, value);
  circle.setAttribute("aria-label", name);
  circle.onclick = onclick;
  circle.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  return circle;
}

/** Offers each click that can follow those `made`, until they spell one action. */
export function askByClicks(prompt, page, made = drafted().clicks) {
  const open = prompt.options.filter(({ clicks }) => made.every((click, n) => click === clicks[n]));
  const isSpot = (click) => Object.hasOwn(prompt.spots, click);
  const rest = open[0].clicks.slice(made.length);
  // A last button that is the only one is no choice. A spot is still the person's to click.
  if (made.length && open.length === 1 && !rest.some(isSpot)) return page.send(open[0].action);
  keep({ clicks: made });

  const next = [...new Set(open.map(({ clicks }) => clicks[made.length]))];
  const go = (clicks) => () => askByClicks(prompt, page, clicks);
  const ring = (click, clicks, style) => spot(click, prompt.spots[click], go(clicks), style);
  const rings = next.filter(isSpot).map((click) => ring(click, [...made, click], "spot"));
  const buttons = next.filter((c) => !isSpot(c)).map((click) => button(click, go([...made, click])));
  const ways = [rings.length && "a ring on the board", buttons.length && "a button"];
  const how = `Choose ${ways.filter(Boolean).join(", or ")}.`;

  if (made.length) {
    rings.push(...made.filter(isSpot).map((click) => ring(click, [], "spot chosen")));
    buttons.push(button("Back", go(made.slice(0, -1)), "quiet"));
  }
  page.offer({
    advice: `${made.length ? `${made.join(", ")}…` : prompt.question} ${how}`,
    rings,
    controls: [make("div", { className: "buttons" }, ...buttons)],
  });
}

function fieldOf({ label, choices, initial }, index) {
  const chosen = drafted().fields[index] ?? initial;
  const options = choices.map(([value, text]) => {
    const radio = make("input", { type: "radio", name: index, value, checked: value === chosen });
    return make("label", {}, radio, make("span", {}, text));
  });
  return make("fieldset", { className: "choices" }, make("legend", {}, label), ...options);
}

/** Gives the field that had `radio`'s choice the one that `radio` has just replaced. */
function swap(radio, replaced) {
  const label = (input) => input.nextSibling.textContent;
  const radios = [...radio.closest(".group").querySelectorAll("input")];
  const freed = radios.find(({ name, value }) => name === radio.name && value === replaced);
  const rival = radios.find((one) => one.checked && one !== radio && label(one) === label(radio));
  for (const one of radios) if (one.name === rival?.name) one.checked = label(one) === label(freed);
}

/** Offers the form, and shows on the board what it spells. */
export function askByForm(prompt, page) {
  const groups = new Map();
  prompt.form.forEach((field, index) => {
    if (!groups.has(field.group)) {
      groups.set(field.group, make("fieldset", { className: "group" }, make("legend", {}, field.group)));
    }
    groups.get(field.group).append(fieldOf(field, index));
  });
  const spelling = make("code", {});
  const submit = make("p", { className: "submit" }, make("button", { className: "primary" }, "Play"), spelling);
  const form = make("form", {}, ...groups.values(), make("p", { className: "plan", role: "status" }), submit);
  const spell = () => {
    keep({ fields: [...new FormData(form).values()] });
    return (spelling.textContent = drafted().fields.join(""));
  };
  form.onchange = ({ target }) => {
    if (prompt.form[target.name].is_distinct) swap(target, drafted().fields[target.name]);
    page.preview(spell());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    page.send(spell());
  };
  page.offer({ advice: `${prompt.question} The board shows your plan.`, controls: [form] });
  page.preview(spell());
}
