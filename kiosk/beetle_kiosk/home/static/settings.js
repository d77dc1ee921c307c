// Keep the picture in step with the form. Each box has a hidden twin with the value that it began
// with, by which the server saves only what was changed here, and notices a clash with another device.

import { all, refresh } from "./live.js";
import { working } from "./slow.js";

const PAUSE = 250;
const [form, picture, why] = ["settings", "picture", "why"].map((id) => document.getElementById(id));
const twinOf = (box) => document.getElementById(`was-${box.name}`);
let mode = "", timer, version = document.body.dataset.version;

let drawing;

function showProgress(image) {
  drawing?.end();
  const { end } = (drawing = working("Drawing the picture…"));
  image.decode().then(end, end);
}

function redraw() {
  const query = new URLSearchParams({ as: mode, version });
  for (const box of all("[name]", form)) {
    if (twinOf(box) && twinOf(box).value !== box.value) query.set(box.name, box.value);
  }
  const address = `${form.getAttribute("action")}/picture?${query}`;
  const next = new Image();
  const mine = timer;
  next.onload = () => {
    if (mine !== timer) return;
    why.textContent = "";
    const old = document.getElementById("picture");
    old.replaceWith(Object.assign(next, { id: "picture", alt: picture.alt }));
  };
  next.onerror = async () => {
    const answer = await fetch(address, { headers: { Accept: "application/json" } }).then((r) => r.json(), () => ({}));
    if (mine === timer) why.textContent = answer.cause ?? "";
  };
  next.src = address;
  showProgress(next);
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(redraw, PAUSE);
}

form.addEventListener("input", ({ target }) => {
  twinOf(target)?.setAttribute("data-keep", "");
  soon();
});
form.addEventListener("focusin", ({ target }) => {
  const wanted = target.closest("[data-as]")?.dataset.as ?? "";
  if (wanted === mode || target.matches("button")) return;
  mode = wanted;
  soon();
});
form.addEventListener("reset", soon);
// Once the form has been read, the twins may catch up, so that a second Save overrules a clash.
form.addEventListener("submit", () =>
  setTimeout(() => {
    for (const twin of all("[data-keep]", form)) twin.removeAttribute("data-keep");
    refresh().catch(() => {});
  }),
);

showProgress(picture);

let opened = [];
document.addEventListener("leaving", () => (opened = all("details[open]")));
document.addEventListener("shown", () => {
  for (const group of opened) group.open = true;
  if (version !== (version = document.body.dataset.version)) soon();
});
