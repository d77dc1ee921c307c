// Progress for whatever takes a moment: a form, an upload, a download or the next page.
// A link with `download` is fetched here, and how that went is emitted as "told".

import { element, emit } from "./live.js";

const QUICK = 500; // What is done by then needs no bar.
const POLL = 400;
const LONGEST_OPENING = 30_000; // Nothing tells a page that its visitor has pressed Stop.
const UNANSWERED = "Beetle did not answer. Try again.";

// Show a bar among the notices, or in `holder`, until end(). show() changes its words and its share.
export function working(words, holder = document.getElementById("notices")) {
  const [text, bar] = [element("span", {}, words), element("progress")];
  const box = element("label", { className: "working" }, text, bar);
  text.setAttribute("role", "status");
  const timer = setTimeout(() => holder.append(box), QUICK);
  return {
    show(now, share) {
      if (text.textContent !== now) text.textContent = now;
      if (share > 0) bar.value = share;
      else bar.removeAttribute("value");
    },
    end: () => (clearTimeout(timer), box.remove()),
  };
}

// Make a request, with a bar until its answer has come. A refusal is thrown, in Beetle's words.
// Only XMLHttpRequest tells how much of an upload has gone.
export async function request(address, words, { body, holder, signal } = {}) {
  const [asking, bar] = [new XMLHttpRequest(), working(words, holder)];
  const name = Math.random().toString(36).slice(2);
  const poll = async () => {
    const answer = await fetch(`${document.body.dataset.root ?? ""}/progress/${name}`);
    const share = await answer.json();
    if (share > 0 && asking.readyState === asking.OPENED) bar.show(words, share);
  };
  const polling = setInterval(() => poll().catch(() => {}), POLL);
  asking.open(body ? "POST" : "GET", address);
  asking.setRequestHeader("Accept", "application/json");
  asking.setRequestHeader("Progress-Name", name);
  asking.responseType = "blob";
  asking.onprogress = ({ loaded, total }) => bar.show(words, total && loaded / total);
  if (body instanceof FormData) {
    asking.upload.onprogress = ({ loaded, total }) => bar.show("Sending…", loaded / total);
    asking.upload.onload = () => bar.show(words);
  }
  signal?.addEventListener("abort", () => asking.abort());
  await new Promise((resolve) => ((asking.onloadend = resolve), asking.send(body)));
  clearInterval(polling);
  bar.end();
  const json = async () => JSON.parse(await asking.response.text());
  if (asking.status === 200) return { blob: asking.response, json, header: (name) => asking.getResponseHeader(name) };
  throw new Error((await json().catch(() => null))?.cause ?? UNANSWERED);
}

// The pages' policy allows pictures as data, and not as blobs.
export function asData(blob) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.readAsDataURL(blob);
  });
}

const downloading = new Set();

// Save a file. A double tap joins the first.
export async function download(address, body) {
  const key = `${address} ${body}`;
  if (downloading.has(key)) return;
  downloading.add(key);
  const least = new Promise((resolve) => setTimeout(resolve, QUICK));
  try {
    const { blob, header } = await request(address, "Making your file…", { body });
    const [, name] = (header("Content-Disposition") ?? "").split("''").map(decodeURIComponent);
    if (!name) return go(address); // It is a page, with something to say first.
    const link = element("a", { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    emit("told", { kind: "news", text: `Look for ${name} in your downloads.` });
  } catch (error) {
    emit("told", { kind: "problem", text: error.message });
  } finally {
    least.then(() => downloading.delete(key));
  }
}

let opening;

function leave() {
  opening?.end();
  opening = working("Opening…");
  setTimeout(opening.end, LONGEST_OPENING);
}

export function go(address) {
  leave();
  location.assign(address);
}

addEventListener("pagehide", () => opening?.end());
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.hasAttribute("download")) {
    event.preventDefault();
    download(link.href);
  } else if (!link.target && !link.hash) leave();
});
