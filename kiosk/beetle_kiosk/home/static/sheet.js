// A sheet's preview follows its choices. They are remembered for the next sheet, but for the names.

import { all, element } from "./live.js";
import { asData, download, request } from "./slow.js";

const TYPING = 300;
const [form, preview, pager, warnings, fault] = ["sheet", "preview", "pager", "warnings", "fault"].map((id) => document.getElementById(id));
const [back, place, onward] = pager.children;
const posted = (more = {}) => new URLSearchParams([...new FormData(form), ...Object.entries(more)]);
let page = 1;
let drawing = null;
let typing;

function warn(sentences) {
  const shown = sentences.length > 6 ? [...sentences.slice(0, 5), `There are ${sentences.length - 5} more like these.`] : sentences;
  warnings.textContent = "";
  warnings.append(...shown.map((words) => element("p", { className: "warning" }, words)));
}

async function redraw() {
  drawing?.abort();
  const { signal } = (drawing = new AbortController());
  try {
    const asked = { body: posted({ page }), holder: preview.parentElement, signal };
    const made = await (await request(form.dataset.preview, "Drawing…", asked)).json();
    const src = await asData(new Blob([made.svg], { type: "image/svg+xml" }));
    if (signal.aborted) return;
    page = made.page;
    Object.assign(preview, { src, hidden: false, className: "" });
    pager.hidden = made.pages < 2;
    place.textContent = `Page ${page} of ${made.pages}`;
    back.disabled = page === 1;
    onward.disabled = page === made.pages;
    if (form.elements.tables) form.elements.tables.placeholder = made.tables;
    fault.hidden = true;
    warn(made.warnings);
  } catch (error) {
    if (signal.aborted) return;
    preview.className = "stale";
    Object.assign(fault, { textContent: error.message, hidden: false });
  }
}

for (const box of all("input, select", form)) {
  const remembered = sessionStorage.getItem(`sheet ${box.name}`);
  const offered = !box.options || [...box.options].some((each) => each.value === remembered);
  if (remembered && offered) box.value = remembered;
}
form.addEventListener("input", ({ target }) => {
  if (target.name !== "names") sessionStorage.setItem(`sheet ${target.name}`, target.value);
  clearTimeout(typing);
  typing = setTimeout(redraw, target.options ? 0 : TYPING);
});
pager.addEventListener("click", ({ target }) => {
  if (!target.dataset.turn) return;
  page = Math.max(1, page + Number(target.dataset.turn));
  redraw();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  download(form.getAttribute("action"), posted());
});
redraw();
