// The list page. The host keeps nothing of a list, so each choice sends the whole of it again.

import { discard } from "./drafts.js";
import { all, parse, within } from "./live.js";
import { Remembered } from "./memory.js";
import { post, settle, withdraw } from "./notices.js";
import { working } from "./slow.js";

const PATIENCE = 30_000;
const PEEP = 48; // Of the column before the names, to show that the sheet scrolls.
const byId = (id) => document.getElementById(id);
const [upload, reading] = [byId("upload"), byId("reading")];
const picker = upload.elements.file;

// These outlast Back and a visit to another page, until the list is changed or added.
const choices = new Remembered("list-choices"); // Of column and encoding.
const ticks = new Remembered("list-ticks"); // Those that she changed, which outlast another reading.
const files = new Remembered("list-file"); // Its bytes in base 64, by its name.
let [asked, changes] = [0, 0];

const complain = (text) => post("list", { kind: "problem", text });

// Reading

async function ask(wanted) {
  const body = new FormData(upload);
  for (const [name, value] of Object.entries(wanted)) body.set(name, value);
  const response = await fetch(location.pathname, { method: "POST", body, signal: within(PATIENCE) });
  return parse(await response.text());
}

async function read(change) {
  const [wanted, mine] = [{ ...Object.fromEntries(choices), ...change }, ++asked];
  upload.ariaBusy = reading.ariaBusy = "true";
  const bar = working("Reading the list…");
  const page = await ask(wanted).catch(() => null);
  bar.end();
  if (mine !== asked) return;
  upload.ariaBusy = reading.ariaBusy = null;
  const preview = page?.getElementById("preview");
  if (preview) {
    for (const [name, value] of Object.entries(wanted)) choices.set(name, value);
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
  history[history.state ? "replaceState" : "pushState"]("preview", ""); // So that Back has a step to take.
  settle(reading);
}

function edit() {
  asked += 1;
  withdraw("list");
  reading.replaceChildren();
  [upload.hidden, reading.hidden] = [false, true];
  upload.ariaBusy = reading.ariaBusy = null;
  byId("remove-file").hidden = !picker.files.length;
}

// Remembering

function forget() {
  changes += 1;
  for (const map of [choices, ticks, files]) for (const key of [...map.keys()]) map.delete(key);
}

function startAfresh() {
  forget();
  const [file, reader, mine] = [picker.files[0], new FileReader(), changes];
  reader.onload = () => mine === changes && files.set(file.name, reader.result.split(",").pop());
  if (file?.size <= picker.dataset.limit) reader.readAsDataURL(file);
  edit();
}

function restoreFile() {
  for (const [name, bytes] of files) {
    const chosen = new DataTransfer();
    chosen.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))], name));
    picker.files = chosen.files;
  }
}

function followHistory() {
  edit();
  if (history.state === "preview" && (picker.files.length || upload.elements.text.value)) read({});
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
upload.addEventListener("input", startAfresh);
picker.addEventListener("cancel", startAfresh);
addEventListener("popstate", followHistory);

reading.addEventListener("change", ({ target }) => {
  if (target.id === "encoding") return read({ encoding: target.value });
  ticks.set(keyed().find(([, box]) => box === target)[0], target.checked);
  count();
});

byId("main").addEventListener("click", (event) => {
  const [button, link] = ["button", ".summary a"].map((kind) => event.target.closest(kind));
  if (link) {
    event.preventDefault(); // It would be a step in the history.
    byId(link.hash.slice(1)).scrollIntoView();
  }
  if (button?.dataset.column) return read({ column: button.dataset.column });
  if (!["remove-file", "change", "again"].includes(button?.id)) return;
  if (button.id !== "change") picker.value = "";
  if (button.id === "again") discard(upload);
  if (history.state) history.replaceState("form", "");
  if (button.id === "change") edit();
  else startAfresh();
  settle(upload);
  upload.querySelector("h1").scrollIntoView({ block: "end" });
});

document.addEventListener("done", ({ detail }) => {
  if (!detail.request.url.endsWith("/do/import")) return;
  discard(upload);
  forget();
});

restoreFile();
followHistory();
