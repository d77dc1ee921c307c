// Pictures and downloads that are made on request, each with its progress. Photos are sent once chosen.

import { say } from "./home.js";
import { all } from "./live.js";

const POLL = 400;
const root = document.body.dataset.changes.replace(/\/changes$/, "");

// Fetch a file, with a bar in `holder` until it has come. A refusal is thrown, in Beetle's words.
export async function fetchSlowly(address, holder, options = {}) {
  const name = Math.random().toString(36).slice(2);
  const bar = document.createElement("progress");
  bar.setAttribute("aria-label", "Progress");
  holder.append(bar);
  const polling = setInterval(async () => {
    const share = await fetch(`${root}/progress/${name}`).then((answer) => answer.json()).catch(() => 0);
    if (share > 0) bar.value = share;
  }, POLL);
  try {
    const headers = { Accept: "application/json", "Progress-Name": name };
    const answer = await fetch(address, { ...options, headers });
    if (answer.ok) return { headers: answer.headers, blob: await answer.blob() };
    throw new Error((await answer.json()).cause);
  } catch (error) {
    throw error.name === "Error" ? error : new Error("Beetle did not answer. Try again.");
  } finally {
    clearInterval(polling);
    bar.remove();
  }
}

export async function download(button, address, options) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  say("");
  try {
    const { headers, blob } = await fetchSlowly(address, button, options);
    const name = decodeURIComponent(headers.get("Content-Disposition").split("''")[1]);
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    say(`Look for ${name} in your downloads.`);
  } catch (error) {
    say(error.message, "problem");
  }
  button.removeAttribute("aria-busy");
}

async function show(picture) {
  try {
    const { blob } = await fetchSlowly(picture.dataset.src, picture.parentElement);
    const reader = new FileReader(); // The page's policy allows pictures as data, and not as blobs.
    reader.onload = () => Object.assign(picture, { src: reader.result, hidden: false });
    reader.readAsDataURL(blob);
  } catch (error) {
    picture.replaceWith(Object.assign(document.createElement("p"), { textContent: error.message }));
  }
}

addEventListener("click", (event) => {
  if (event.target.type === "file") event.target.form.reset(); // So that the same photo can be tried again.
  const link = event.target.closest?.("a[download]");
  if (!link) return;
  event.preventDefault();
  download(link, link.href);
});
addEventListener("change", ({ target }) => target.files?.length && target.form.querySelector("button").click());

// One at a time, since a browser makes only a few connections, and a tap may need one.
(async () => {
  for (const picture of all("img[data-src]")) await show(picture);
})();
