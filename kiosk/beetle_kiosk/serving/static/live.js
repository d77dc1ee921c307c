// Keep a page in step with its server. The body has `data-version`, which starts "BOOT.COUNT", and
// `data-changes`, the address of a stream of versions. #lost is shown while that is silent.

import { followWhileSeen } from "./events.js";
import { patch } from "./patch.js";

const SILENCE = Number(document.body.dataset.silence ?? 10_000);

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Safari has AbortSignal.timeout only from iOS 16.
export function within(milliseconds) {
  const control = new AbortController();
  setTimeout(() => control.abort(), milliseconds);
  return control.signal;
}

// The button that is submitting a form, since an event has a submitter only from iOS 15.4. Enter in
// a box clicks the form's first button.
let clicked = null;
addEventListener("click", ({ target }) => (clicked = target.closest?.("button")), { capture: true });
export const submitterOf = (form) => (clicked?.form === form && clicked.type === "submit" ? clicked : null);

function show(page) {
  const [boot, count] = page.body.dataset.version.split(".");
  const [shownBoot, shownCount] = document.body.dataset.version.split(".");
  if (boot === shownBoot && Number(count) < Number(shownCount)) return;
  emit("leaving");
  document.title = page.title;
  patch(document.body, page.body);
  emit("shown");
}

let latest = document.body.dataset.version;
let fetching = 0;

export async function refresh() {
  if ("still" in document.body.dataset) return;
  const response = await fetch(location.href, { signal: within(SILENCE) });
  if (response.ok) show(parse(await response.text()));
  else if (response.status < 500) location.reload();
}

async function catchUp() {
  if (fetching || latest === document.body.dataset.version) return;
  await exchange(refresh).catch(() => {}); // The next heartbeat tries again.
}

// A request that brings back a fresh page. News that comes meanwhile may well be in that page.
export async function exchange(request) {
  const known = latest;
  fetching += 1;
  try {
    return await request();
  } finally {
    fetching -= 1;
    if (latest !== known) catchUp();
  }
}

export function start() {
  const warn = (lost) => (document.getElementById("lost").hidden = !lost);
  let warning;
  addEventListener("offline", () => warn(true));
  followWhileSeen({
    address: () => document.body.dataset.changes,
    silence: SILENCE,
    // An error may only be the page being left.
    lost: ({ silent }) => (warning = setTimeout(warn, silent ? 0 : 1000, true)),
    heard({ data, lastEventId }) {
      if (lastEventId) emit("clock", Number(lastEventId));
      clearTimeout(warning);
      warn(false);
      latest = data;
      emit("heard", data);
      catchUp();
    },
  });
}
