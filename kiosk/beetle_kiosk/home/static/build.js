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

addEventListener("change", ({ target }) => {
  if (target.id === "reveal") target.form.elements.password.type = target.checked ? "text" : "password";
});
