// The list page. The host keeps nothing of a list, so each choice sends the whole of it again.

import { discard } from "./drafts.js";
import { all, parse, within } from "./live.js";
import { post, settle, withdraw } from "./notices.js";

const PATIENCE = 30_000;
const PEEP = 48; // Of the column before the names, to show that the sheet scrolls.
const byId = (id) => document.getElementById(id);
const [upload, reading] = [byId("upload"), byId("reading")];
const picker = upload.elements.file;

let choice = {};
let asked = 0;
const ticks = new Map(); // Those that she changed, which outlast another reading.

const complain = (text) => post("list", { kind: "problem", text });

// Reading

async function ask(wanted) {
  const body = new FormData(upload);
  for (const [name, value] of Object.entries(wanted)) body.set(name, value);
  const response = await fetch("/import", { method: "POST", body, signal: within(PATIENCE) });
  return parse(await response.text());
}

async function read(change) {
  const [wanted, mine] = [{ ...choice, ...change }, ++asked];
  upload.ariaBusy = reading.ariaBusy = "true";
  const page = await ask(wanted).catch(() => null);
  if (mine !== asked) return;
  upload.ariaBusy = reading.ariaBusy = null;
  const preview = page?.getElementById("preview");
  if (preview) {
    choice = wanted;
    return show(preview);
  }
  for (const option of all("#encoding option")) option.selected = option.defaultSelected;
  const changed = picker.files.length ? " If the file has changed, choose it again." : "";
  complain(page?.getElementById("cause")?.textContent ?? `The list did not reach the host.${changed}`);
}

function show(preview) {
  const [first, focused] = [reading.hidden, document.activeElement.id];
  withdraw("list");
  reading.replaceChildren(preview);
  [upload.hidden, reading.hidden] = [true, false];
  for (const [key, box] of keyed()) box.checked = ticks.get(key) ?? box.checked;
  count();
  for (const sheet of all(".sheet", preview)) {
    const column = sheet.querySelector(".taken") ?? sheet.querySelector("[data-likely]");
    if (column) sheet.scrollLeft = column.offsetLeft - PEEP;
  }
  ((!first && byId(focused)) || preview.querySelector("h1")).focus({ preventScroll: true });
  if (first) scrollTo(0, 0);
  settle(reading);
}

function edit() {
  asked += 1;
  choice = {};
  ticks.clear();
  withdraw("list");
  reading.replaceChildren();
  [upload.hidden, reading.hidden] = [false, true];
  upload.ariaBusy = reading.ariaBusy = null;
  byId("remove-file").hidden = !picker.files.length;
}

// Ticks

// Each box by its place, and by those letters of its name that are the same in any encoding.
function keyed() {
  let place = 0;
  return all("[data-row]", reading).map((box, at, boxes) => {
    place = boxes[at - 1]?.dataset.row === box.dataset.row ? place + 1 : 0;
    return [`${box.dataset.row} ${place} ${box.value.replace(/[^a-z]/gi, "")}`, box];
  });
}

function count() {
  if (!byId("add")) return;
  const ticked = all("[data-row]:checked", reading).length;
  byId("add").disabled = !ticked;
  byId("add").querySelector("output").value = ticked;
  if (ticks.size) reading.querySelector("h1").textContent = `${ticked} name${ticked === 1 ? "" : "s"} ticked`;
}

// Events

upload.addEventListener("submit", (event) => {
  event.preventDefault();
  const { limit } = picker.dataset;
  if (picker.files[0]?.size > limit) complain(`That file is larger than ${limit / 1e6} MB.`);
  else read({});
});
upload.addEventListener("input", edit);
picker.addEventListener("cancel", edit);

reading.addEventListener("change", ({ target }) => {
  if (target.id === "encoding") return read({ encoding: target.value });
  ticks.set(keyed().find(([, box]) => box === target)[0], target.checked);
  count();
});

byId("main").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.column) return read({ column: button.dataset.column });
  if (!["remove-file", "change", "again"].includes(button?.id)) return;
  if (button.id !== "change") picker.value = "";
  if (button.id === "again") discard(upload);
  edit();
  settle(upload);
  upload.querySelector("h1").scrollIntoView({ block: "end" });
});

document.addEventListener("done", ({ detail }) => {
  if (detail.request.url === "/do/import") discard(upload);
});

edit();
