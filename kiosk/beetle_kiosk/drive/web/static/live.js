// Keep a page in step with the host. It is patched in place, so focus and typing survive.

import { Idiomorph } from "./idiomorph.js";

const SILENCE = Number(document.body.dataset.silence ?? 10_000);
const DEFAULTS = { value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" };

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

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

// A box takes the host's value as its default, and keeps whatever has been typed over that.
const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (old.hasAttribute?.("data-keep") || old.isEqualNode(fresh)) return false;
    for (const key of Object.values(DEFAULTS)) if (old[key] !== fresh[key]) old[key] = fresh[key];
  },
  beforeAttributeUpdated: (name, element) => !(DEFAULTS[name] in element),
};

export function show(page) {
  const [boot, count] = page.body.dataset.version.split(".");
  const [shownBoot, shownCount] = document.body.dataset.version.split(".");
  if (boot === shownBoot && Number(count) < Number(shownCount)) return;
  emit("leaving");
  document.title = page.title;
  Idiomorph.morph(document.body, page.body, { callbacks });
  countDown();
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

let stream, watchdog;

function listen() {
  stream?.close();
  clearTimeout(watchdog);
  // A browser allows a host six connections, so a tab that is out of sight gives its up.
  if (document.hidden && !("stay" in document.body.dataset)) return;
  const lost = document.getElementById("lost");
  const retry = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => ((lost.hidden = false), listen()), delay);
  };
  stream = new EventSource(document.body.dataset.changes ?? "/board/changes");
  stream.onerror = () => retry(1000);
  stream.onmessage = ({ data, lastEventId }) => {
    if (lastEventId) emit("clock", Number(lastEventId));
    lost.hidden = true;
    latest = data;
    retry(SILENCE);
    emit("heard", data);
    catchUp();
  };
  retry(SILENCE);
}

let ticker;

function countDown() {
  clearTimeout(ticker);
  const clock = document.querySelector("[data-countdown]");
  if (!clock) return;
  const end = performance.now() + clock.dataset.countdown * 1000;
  const tick = () => {
    const left = Math.max(0, end - performance.now());
    const count = Math.ceil(left / 1000);
    clock.classList.toggle("running", count > 0);
    clock.querySelector("[data-count]").textContent = count;
    emit("count", count);
    if (count) ticker = setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}

export function start() {
  document.addEventListener("visibilitychange", listen);
  addEventListener("offline", () => (document.getElementById("lost").hidden = false));
  listen();
  countDown();
}
