// What has been typed into a form and not yet saved. A draft outlives a patch, a visit to another
// page and its own form. For each box it holds three values:
//   typed   what the box shows
//   stored  what the host has, which is the box's default
//   saw     what the host had when the typing began

import { checkRange } from "./boxes.js";
import { all } from "./live.js";
import { Remembered } from "./memory.js";

export const drafts = new Remembered("drafts");
export const forms = () => all("form[data-draft]");
export const keyOf = (form) => `${form.id} ${form.getAttribute("action")}`;
export const formOf = (draft) => forms().find((form) => keyOf(form) === draft.key);

export const edited = (field) => field.typed !== field.stored;
const overtaken = (field) => edited(field) && field.stored !== field.saw;
export const clashes = (field) => overtaken(field) && field.clash;

// Reading and writing boxes

const boxes = (form) => all("[name]:not(button, [type=file], [name=ticket], [name=then])", form);
const tickable = (box) => box.type === "checkbox" || box.type === "radio";
const typedIn = (box) => (tickable(box) && !box.checked ? "" : box.value);

function storedIn(box) {
  if (tickable(box)) return box.defaultChecked ? box.value : "";
  if (!box.options) return box.defaultValue;
  return ([...box.options].find((option) => option.defaultSelected) ?? box.options[0]).value;
}

function write(box, value) {
  if (typedIn(box) !== value) {
    if (tickable(box)) box.checked = Boolean(value);
    else box.value = value;
    if (box === document.activeElement) box.select?.(); // The next key was meant for an empty box.
  }
  checkRange(box);
}

function describe(box) {
  const parts = [...(box.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(box));
  const label = box.getAttribute("aria-label") ?? parts.map((node) => node.textContent).join("");
  const options = [...(box.options ?? [])].map(({ value, text }) => [value, text.split(":")[0]]);
  const words = Object.fromEntries(tickable(box) ? [["", "no"], [box.value, "yes"]] : options);
  return { name: box.name, label: label.trim(), words };
}

// The form as it stands. `typed` gives a box's value, from the box and its field in the old draft.
function read(form, typed) {
  const old = drafts.get(keyOf(form));
  const fields = boxes(form).map((box, index) => {
    const was = old?.fields[index]?.name === box.name ? old.fields[index] : undefined;
    const stored = storedIn(box);
    return { ...describe(box), stored, saw: was?.saw ?? stored, clash: was?.clash, typed: typed(box, was) ?? stored };
  });
  return {
    key: keyOf(form),
    url: form.getAttribute("action"),
    label: form.getAttribute("aria-label"),
    edits: form.dataset.draft === "edit",
    page: location.pathname,
    drive: document.body.dataset.drive,
    fields,
  };
}

// Keeping drafts

export function keep(draft) {
  if (draft.fields.some(edited)) drafts.set(draft.key, draft);
  else drafts.delete(draft.key);
  return draft;
}

export const capture = (form) => keep(read(form, typedIn));

// Put a form's draft into its boxes. Those that were left alone follow the host.
export function restore(form) {
  const keeps = (box, was) => (was && edited(was) && box.type !== "hidden" ? was.typed : null);
  const draft = drafts.has(keyOf(form)) ? keep(read(form, keeps)) : null;
  boxes(form).forEach((box, index) => write(box, draft?.fields[index].typed ?? storedIn(box)));
  form.classList.toggle("typing", drafts.has(keyOf(form)));
}

// Change each field of a draft, if there is still such a draft.
export function amend(key, change) {
  const draft = drafts.get(key);
  if (!draft) return;
  keep({ ...draft, fields: draft.fields.map((field, at) => ({ ...field, ...change(field, at) })) });
  const form = formOf(draft);
  if (form) restore(form);
}

// Ask the host which boxes clash, of those that changed there while they were being edited here.
export async function judge(key) {
  const ask = ({ saw, typed, stored }) =>
    fetch(`/clash?${new URLSearchParams({ saw, typed, stored })}`).then((answer) => answer.json());
  const fields = drafts.get(key)?.fields ?? [];
  if (!fields.some(overtaken)) return;
  const verdicts = await Promise.all(fields.map((field) => overtaken(field) && ask(field))).catch(() => null);
  const asAsked = (field, at) => field.typed === fields[at]?.typed && field.stored === fields[at].stored;
  if (verdicts) amend(key, (field, at) => asAsked(field, at) && { clash: verdicts[at] });
}

export const discard = (form) => amend(keyOf(form), (field) => ({ typed: field.stored }));

// The body of a request to save a draft. The host merges it with what is stored by then.
export function encode(draft) {
  const body = new URLSearchParams();
  for (const field of draft.fields) {
    body.append(field.name, field.typed);
    if (draft.edits) body.append(`saw.${field.name}`, edited(field) ? field.saw : field.typed);
  }
  return body;
}

// Whether it holds scores that the host will no longer take from this page.
export function hasLapsed({ url }) {
  const attempt = new URL(url, location).searchParams.get("attempt");
  return Boolean(attempt) && !document.body.dataset.attempts.split(" ").includes(attempt);
}

// A draft about a player, a table or a round means nothing in another drive. A table's own means
// nothing on another page, or once the table is rolling again.
export function dropStale() {
  const { dataset, classList } = document.body;
  for (const draft of drafts.values()) {
    const { key, url, drive, page } = draft;
    const over = page !== location.pathname || (classList.contains("in-round") && hasLapsed(draft));
    if ((drive !== dataset.drive && url.includes("?")) || (page.startsWith("/t/") && over)) drafts.delete(key);
  }
}
