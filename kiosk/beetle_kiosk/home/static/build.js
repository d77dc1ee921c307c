// Notice a card being put in or taken out, and let a password be checked as it is typed.

import { refresh, within } from "./live.js";

const LOOK_EVERY = 1500;

async function look() {
  const cards = document.getElementById("cards");
  if (!cards || document.hidden) return;
  const answer = await fetch(cards.dataset.address, { signal: within(10_000) });
  if (answer.ok && (await answer.text()) !== cards.dataset.ids) await refresh();
}

const keepLooking = () => setTimeout(() => look().catch(() => {}).then(keepLooking), LOOK_EVERY);
keepLooking();

// Each stage takes the place of the last, and is read from the top.
const stage = () => document.title + document.getElementById("cards")?.dataset.ids;
let last = stage();
document.addEventListener("shown", () => {
  if (stage() !== last) scrollTo(0, 0);
  last = stage();
});

addEventListener("change", ({ target }) => {
  if (target.id === "reveal") target.form.elements.password.type = target.checked ? "text" : "password";
});
