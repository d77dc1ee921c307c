// A long surname is set smaller, and is not broken in the middle.

import { all } from "./live.js";

// A longer word than these is nobody's name, and may break. So may any at a hyphen.
const WORDS = /[\p{L}\p{M}'’]+/gu;
const [SHORTEST, LONGEST] = [8, 36];
const SIZES = ["90%", "80%", "70%", "60%", "50%"];

function isBroken({ firstChild: text }) {
  return [...(text?.data?.matchAll(WORDS) ?? [])].some(({ 0: word, index }) => {
    if (word.length < SHORTEST || word.length > LONGEST) return false;
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  });
}

export const brokenNames = (root) => all("bdi", root).filter(isBroken);

function fitNames() {
  for (const name of all("bdi[style]")) name.removeAttribute("style");
  let broken = all("bdi");
  for (const size of SIZES) {
    broken = broken.filter(isBroken);
    for (const name of broken) name.style.fontSize = size;
  }
}

export function keepNamesWhole() {
  document.addEventListener("shown", fitNames);
  addEventListener("resize", fitNames);
  fitNames(); // Which sets the fonts loading.
  document.fonts.ready.then(fitNames);
}
