// Files that the game has saved for this device. Each starts to download by itself, and has a link
// too, since a browser may refuse a download that no tap began.

const $ = (id) => document.getElementById(id);
const fetched = new Set();

export function offer(files) {
  for (const [token, name] of files.filter(([token]) => !fetched.has(token))) {
    fetched.add(token);
    const link = Object.assign(document.createElement("a"), { href: `file/${token}`, download: name, textContent: name });
    for (const old of [...$("files").children]) if (old.download === name) old.remove();
    $("files").append(link);
    $("saved").hidden = false;
    link.click();
  }
}

export function dismiss() {
  $("saved").hidden = true;
  $("files").textContent = "";
}
