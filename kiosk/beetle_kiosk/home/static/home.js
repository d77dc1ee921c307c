// Post every form without leaving the page, so that a refusal loses nothing that was typed.
// A form may have `data-confirm`, a question to ask first, and `data-most`, its files' limit in bytes.
// Once it has worked, `data-opens` is opened in a new tab, and `data-last` says goodbye.
// With `data-settles`, the second half of a double tap cannot hit whatever has taken its place.

import { exchange, refresh, start, submitterOf } from "./live.js";
import { post, settle, withdraw } from "./notices.js";
import { go, request } from "./slow.js";

const NEWS_LASTS = 6000;
const busy = new Set();
let fading;

// `kind` is "news", which goes by itself, or "problem".
function say(text, kind = "news") {
  clearTimeout(fading);
  if (!text) return withdraw("told");
  post("told", { kind, text });
  if (kind === "news") fading = setTimeout(withdraw, NEWS_LASTS + 40 * text.length, "told");
}

document.addEventListener("told", ({ detail }) => say(detail.text, detail.kind));

function sayGoodbye() {
  document.body.dataset.still = "";
  document.documentElement.className = "closed";
}

async function send(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  const size = [...data.values()].reduce((sum, each) => sum + (each.size ?? 0), 0);
  const most = Number(form.dataset.most ?? Infinity);
  if (size > most) return say(`That is too large. The most is ${+(most / 1e6).toFixed(1)} MB.`, "problem");
  say("");
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  const tab = form.dataset.opens && open(); // A browser allows one only straight after a tap.
  const { cause, then, message } = await request(address, "Working on it…", { body })
    .then((answer) => answer.json())
    .catch((error) => ({ cause: error.message }));
  if (cause && tab) tab.close();
  if (cause) return say(cause, "problem");
  if (tab) Object.assign(tab, { opener: null, location: new URL(form.dataset.opens, location).href });
  if ("settles" in form.dataset) settle(document.documentElement);
  if ("last" in form.dataset) return sayGoodbye();
  if (then !== location.pathname + location.search) {
    if (message) sessionStorage.setItem("message", message);
    return go(then);
  }
  await refresh().catch(() => {});
  form.reset();
  say(message);
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const button = submitterOf(form);
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (busy.has(form) || (question && !confirm(question))) return;
  busy.add(form);
  form.setAttribute("aria-busy", "true");
  await exchange(() => send(form, button));
  busy.delete(form);
  form.removeAttribute("aria-busy");
});

// A fresh page does not know that a form is on its way.
document.addEventListener("shown", () => {
  for (const each of busy) each.setAttribute("aria-busy", "true");
});

say(sessionStorage.getItem("message"));
sessionStorage.removeItem("message");
start();
