// The search box. The host folds each name into `data-find`, and any search that is not plain ASCII.

import { all, submitterOf } from "./live.js";
import { settle } from "./notices.js";

const box = () => document.getElementById("find");
let wanted = [];

async function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(/['`]/g, "").replace(/\W/g, " ");
  const { root } = document.body.dataset;
  return (await fetch(`${root}/fold?${new URLSearchParams({ text })}`)).text();
}

// A number is a table's. Other words may be part of a word, or run several together: "annemarie".
function matches(folded, word) {
  const words = folded.split(" ");
  if (/^\d+$/.test(word)) return words.includes(word);
  return folded.includes(word) || words.some((_, at) => words.slice(at).join("").startsWith(word));
}

function filter() {
  if (!box()?.value) wanted = [];
  const rows = all("[data-find]");
  for (const row of rows) row.hidden = !wanted.every((word) => matches(row.dataset.find, word));
  const nobody = wanted.length && rows.every((row) => row.hidden);
  const note = document.getElementById("nobody");
  if (note) note.textContent = nobody ? `Nobody found for “${box().value.trim()}”.` : "";
}

function clear() {
  if (box()) box().value = "";
  filter();
}

document.addEventListener("input", async ({ target }) => {
  if (target !== box()) return;
  const text = target.value;
  const folded = await fold(text).catch(() => text.toLowerCase());
  if (target.value !== text) return;
  wanted = folded.split(" ").filter(Boolean);
  filter();
});

// Once the person who was found has been dealt with, the box is ready for the next.
let search;

document.addEventListener("submit", ({ target: form }) => {
  const url = submitterOf(form)?.getAttribute("formaction") ?? form.getAttribute("action");
  search = { url, text: box()?.value };
});

document.addEventListener("done", ({ detail: { request } }) => {
  if (request.url !== search?.url || !search.text || search.text !== box()?.value) return;
  clear();
  settle(document.getElementById("main")); // Another name is now under her finger.
});

document.addEventListener("shown", filter);
document.addEventListener("erased", clear);
document.addEventListener("unhide", clear);
