// Keep the picture in step with the form. Each box has a hidden twin with the value that it began
// with, by which the server saves only what was changed here, and notices a clash with another device.

import { all, refresh } from "./live.js";
import { asData, request, working } from "./slow.js";

const PAUSE = 250;
const DRAWING = "Drawing the picture…";
const [form, picture, why] = ["settings", "picture", "why"].map((id) => document.getElementById(id));
const twinOf = (box) => document.getElementById(`was-${box.name}`);
let mode = "", timer, version = document.body.dataset.version;

let drawing;

async function redraw() {
  const query = new URLSearchParams({ as: mode });
  for (const box of all("[name]", form)) {
    if (twinOf(box) && twinOf(box).value !== box.value) query.set(box.name, box.value);
  }
  drawing?.abort();
  const { signal } = (drawing = new AbortController());
  try {
    const { blob } = await request(`${form.getAttribute("action")}/picture?${query}`, DRAWING, { signal });
    picture.src = await asData(blob);
    why.textContent = "";
  } catch (error) {
    if (!signal.aborted) why.textContent = error.message;
  }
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

document.addEventListener("shown", () => version !== (version = document.body.dataset.version) && soon());

const { end } = working(DRAWING);
picture.decode().then(end, end);
