// Messages with buttons, and the pause that keeps a double tap off a button that has just appeared.

import { all, element } from "./live.js";

const SETTLE = 500;
const settling = new Map();

export function settle(area) {
  clearTimeout(settling.get(area));
  const done = () => (settling.delete(area), area.classList.remove("settling"));
  settling.set(area, setTimeout(done, SETTLE));
  area.classList.add("settling");
}

// The pause lasts for as long as the taps go on: whoever is hammering has not read the new buttons.
document.addEventListener("pointerdown", () => [...settling.keys()].forEach(settle));

document.addEventListener("shown", () => {
  for (const each of settling.keys()) each.classList.add("settling");
});

// Fill a box with notices, each { kind, text, lines, buttons: { label: action } }.
export function fill(box, notices) {
  const words = (notice) => JSON.stringify([notice, Object.keys(notice.buttons)]);
  const shown = new Map(all(".notice", box).map((each) => [each.words, each]));
  const wanted = notices.map((notice) => {
    const made = shown.get(words(notice)) ?? build(notice);
    return Object.assign(made, { words: words(notice), actions: notice.buttons });
  });
  if (wanted.length === shown.size && wanted.every((each) => each.isConnected)) return;
  box.replaceChildren(...wanted);
  for (const row of all(".choices", box)) settle(row);
}

function build({ kind, text, lines = [], buttons }) {
  const button = (label) =>
    element("button", { type: "button", onclick: () => notice.actions[label]() }, label);
  const words = element("div", {}, element("p", {}, text), ...lines.map((line) => element("small", {}, line)));
  words.setAttribute("translate", "no"); // They may hold names.
  words.setAttribute("role", kind === "problem" || kind === "clash" ? "alert" : "status");
  const choices = element("div", { className: "choices" }, ...Object.keys(buttons).map(button));
  const notice = element("div", { className: `notice ${kind}` }, words, choices);
  return notice;
}

// The notices over the top of the page. Each has a key, so news of one thing never hides another's.

const posted = new Map();
const draw = () => fill(document.getElementById("posted"), [...posted.values()]);

export function post(key, notice) {
  posted.set(key, { buttons: { OK: () => withdraw(key) }, ...notice });
  draw();
}

export function withdraw(key) {
  if (posted.delete(key)) draw();
}

export function withdrawAll(except = () => false) {
  for (const [key, notice] of posted) if (!except(notice)) withdraw(key);
}

document.addEventListener("erased", () => withdrawAll());
