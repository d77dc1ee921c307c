// Saving the organiser's forms, so that nothing typed is lost and nothing is overwritten unseen.

import { amend, capture, clashes, drafts, dropStale, edited, hasLapsed } from "./drafts.js";
import { encode, formOf, forms, judge, keyOf, restore } from "./drafts.js";
import { emit, submitterOf } from "./live.js";
import { fill, post, settle, withdraw } from "./notices.js";
import { isUnderWay, resume, send } from "./outbox.js";
import { download } from "./slow.js";

const ticketOf = (form) => form.querySelector("[name=ticket]").value;
const pageTicket = () => ticketOf(document.getElementById("act"));
const main = () => document.getElementById("main");
const TOO_LATE = location.pathname.startsWith("/t/")
  ? "The round ended before these were sent. If they are right, tell the organiser."
  : "The round went on after these were typed, so they are not used.";
// Why a draft was not saved, by its key.
const complaints = new Map();

// Sending

function save(draft) {
  complaints.delete(draft.key);
  const body = encode(draft);
  body.append("then", location.pathname);
  const { key, url, label, edits, fields } = draft;
  const about = edits ? label : `${label}: ${fields[0].typed}`;
  const typed = fields.map((field) => field.typed);
  return send({ key, url, content: String(body), about, typed }, pageTicket());
}

// What is on the screen is what counts: save each of the page's edits that is complete.
function saveEdits(except) {
  const ready = (form, draft) => draft?.edits && form.checkValidity() && !draft.fields.some(clashes);
  const edits = forms().filter((form) => form !== except && ready(form, drafts.get(keyOf(form))));
  return Promise.all(edits.map((form) => save(drafts.get(keyOf(form)))));
}

// Before a step that depends on the page's forms, or takes them away. Tells whether to go on.
async function saveFirst() {
  const adding = forms().filter((form) => isUnderWay(keyOf(form)) && drafts.has(keyOf(form)));
  const saves = await Promise.all([saveEdits(), ...adding.map((form) => save(capture(form)))]);
  const form = forms().find((each) => drafts.has(keyOf(each)));
  if (!form) return true;
  const draft = drafts.get(keyOf(form));
  const told = !saves.flat().every(Boolean) || draft.fields.some(clashes);
  if (!told) complaints.set(draft.key, "This is not saved yet. Finish it first, or discard it.");
  pointTo(form);
  return false;
}

async function submit(form, button) {
  if (form.matches("[data-draft]")) {
    const draft = capture(form);
    if (draft.fields.some(clashes)) return pointTo(form);
    if (draft.edits) saveEdits(form);
    emit("saving", form);
    return save(draft);
  }
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const about = button?.dataset.about ?? button?.ariaLabel ?? button?.textContent ?? "That";
  const body = new URLSearchParams(new FormData(form));
  const ticket = ticketOf(form);
  body.delete("ticket");
  if (form.id === "act" && button.matches(".big") && !(await saveFirst())) return;
  send({ key: url, url, content: String(body), about }, ticket);
}

async function print(form, button) {
  const query = new URLSearchParams(new FormData(form));
  if (button) query.append(button.name, button.value);
  if (await saveFirst()) download(`${form.getAttribute("action")}?${query}`);
}

document.addEventListener("told", ({ detail }) => post("news", detail));

document.addEventListener("submit", (event) => {
  const [form, submitter] = [event.target, submitterOf(event.target)];
  if (event.defaultPrevented || form.enctype === "multipart/form-data") return;
  event.preventDefault();
  if (form.id === "act" && submitter.closest(".settling")) return;
  withdraw("news");
  if (form.method === "post") submit(form, submitter);
  else print(form, submitter);
});

// Answers

document.addEventListener("done", ({ detail: { request } }) => {
  const edits = drafts.get(request.key)?.edits;
  amend(request.key, (field, at) => {
    if (field.typed === request.typed[at]) return { typed: field.stored, saw: field.stored };
    return edits && { saw: request.typed[at] }; // She has typed more since.
  });
  draw();
});

document.addEventListener("refused", async ({ detail: { request, cause, stored } }) => {
  if (stored && request.typed && drafts.has(request.key)) {
    // The page tells a form what is stored. A draft whose form has gone has only this.
    amend(request.key, (field) => {
      const value = stored[field.name]?.shift() ?? field.stored;
      return { stored: value, typed: edited(field) ? field.typed : value };
    });
    await judge(request.key);
  }
  const { key, about } = request;
  if (!drafts.has(key)) return post(key, { kind: "problem", text: cause, lines: [about] });
  if (!drafts.get(key).fields.some(clashes)) complaints.set(key, cause);
  pointTo(formOf({ key }));
});

// Showing drafts

const noticesOf = (form) => form.querySelector(".form-notices");
const word = (field, value) => field.words[value] ?? (value.trim().slice(0, 60) || "empty");

function summary({ label, fields }) {
  const changes = fields.filter(edited).map((field) => {
    const value = word(field, field.typed);
    return fields.length > 1 && field.label !== label ? `${field.label} ${value}` : value;
  });
  return [`${label}: ${changes.join(", ")}`];
}

function drop(key, which = edited) {
  amend(key, (field) => which(field) && { typed: field.stored, saw: field.stored });
  complaints.delete(key);
  draw();
  settle(main());
}

function clashNotice({ key, label, fields }) {
  function overwrite() {
    amend(key, (field) => ({ saw: field.stored }));
    draw();
    const form = formOf({ key });
    settle(main());
    if (!form) save(drafts.get(key));
    else if (form.reportValidity()) submit(form);
  }
  const line = (field) =>
    `${field.label}: theirs ${word(field, field.stored)}, yours ${word(field, field.typed)}`;
  return {
    kind: "clash",
    text: `${label}: someone else saved this while you were typing.`,
    lines: fields.filter(clashes).map(line),
    buttons: { "Keep theirs": () => drop(key, clashes), "Use mine": overwrite },
  };
}

// What must be settled before a draft can be saved, if anything.
function obstacle(draft) {
  if (draft.fields.some(clashes)) return clashNotice(draft);
  const text = complaints.get(draft.key);
  return text && { kind: "problem", text, buttons: { Discard: () => drop(draft.key) } };
}

// For a draft whose form is on another page, or has gone because the hall moved on.
function strayNotice(draft) {
  const { key, page } = draft;
  const notice = { kind: "unsaved", text: "Not saved yet", lines: summary(draft) };
  const choice = (buttons) => ({ ...notice, buttons: { ...buttons, Discard: () => drop(key) } });
  if (hasLapsed(draft)) return { ...notice, text: TOO_LATE, buttons: { OK: () => drop(key) } };
  if (page !== location.pathname) return choice({ "Go back": () => location.assign(page) });
  return { ...choice({ Save: () => save(drafts.get(key)) }), ...obstacle(draft) };
}

function draw() {
  for (const key of complaints.keys()) if (!drafts.has(key)) complaints.delete(key);
  const strays = new Map(drafts);
  for (const form of forms()) {
    const draft = drafts.get(keyOf(form));
    strays.delete(keyOf(form));
    form.classList.toggle("typing", Boolean(draft));
    if (noticesOf(form)) fill(noticesOf(form), [draft && obstacle(draft)].filter(Boolean));
  }
  const box = document.getElementById("strays");
  if (box.childElementCount !== strays.size) settle(main()); // The page is about to shift.
  fill(box, [...strays.values()].map(strayNotice));
}

function pointTo(form) {
  draw();
  const place = form ? (noticesOf(form) ?? form) : document.getElementById("strays");
  if (form?.hidden) emit("unhide");
  place.scrollIntoView({ block: "center" });
  settle(main()); // Or a double tap on Save could land on "Use mine".
}

function restoreAll() {
  dropStale();
  forms().forEach(restore);
  draw();
  for (const key of drafts.keys()) judge(key).then(draw);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-draft]")) return;
  capture(form);
  complaints.delete(keyOf(form));
  draw();
  judge(keyOf(form)).then(draw);
});
document.addEventListener("shown", restoreAll);
document.addEventListener("erased", () => (complaints.clear(), restoreAll()));

// She may have begun typing before this script arrived.
dropStale();
for (const form of forms()) if (!drafts.has(keyOf(form))) capture(form);
restoreAll();
resume();
