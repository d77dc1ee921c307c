// What a tab remembers from page to page. It may hold names, so it goes when the tab is closed,
// and when the host's names are erased.

import { emit } from "./live.js";

const PREFIX = "beetle.1.";
const maps = [];

// A browser that blocks cookies throws at any use of its storage, as a full one does at a write. A
// page then remembers only for as long as it is open.
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

// A Map that is written to the tab's storage at every change.
export class Remembered extends Map {
  constructor(name) {
    super();
    this.name = PREFIX + name;
    for (const [key, value] of stored((storage) => JSON.parse(storage[this.name])) ?? []) super.set(key, value);
    maps.push(this);
  }

  set(key, value) {
    super.set(key, value);
    this.write();
  }

  delete(key) {
    if (super.delete(key)) this.write();
  }

  write() {
    stored((storage) => (storage[this.name] = JSON.stringify([...this])));
  }
}

const ERASURES = `${PREFIX}erasures`;
const erasures = (version) => Number(version.split(".")[2]);
let heeded = stored((storage) => Number(storage[ERASURES]));

function forget(version) {
  heeded = erasures(version);
  stored((storage) => (storage.clear(), (storage[ERASURES] = heeded)));
  for (const map of maps) map.clear();
}

export function forgetIfErased(version) {
  if (erasures(version) <= heeded) return;
  forget(version);
  if ("still" in document.body.dataset) location.reload();
  for (const form of document.forms) form.reset();
  emit("erased");
}

const { version } = document.body.dataset;
if (erasures(version) !== heeded) forget(version);
document.addEventListener("heard", ({ detail }) => forgetIfErased(detail));
// The Back button can revive a page that knows nothing of what has been stored since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
