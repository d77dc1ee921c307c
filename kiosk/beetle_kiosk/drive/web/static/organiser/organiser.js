// The organiser's pages.

import { countDown } from "./countdown.js";
import { all, start } from "./live.js";
import { keepNamesWhole } from "./names.js";
import { settle, withdrawAll } from "./notices.js";
import "./saving.js";
import "./search.js";

const main = () => document.getElementById("main");

// A button that has just changed its meaning waits a moment: the tap was meant for the old one.

let steps = new Map();

document.addEventListener("leaving", () => {
  steps = new Map(all("[data-step]").map((each) => [each, each.dataset.step]));
});

document.addEventListener("shown", () => {
  for (const each of all("[data-step]")) if (steps.get(each) !== each.dataset.step) settle(each);
  const isNow = location.pathname === `${document.body.dataset.root}/`;
  if (isNow && steps.get(main()) !== main().dataset.step) {
    withdrawAll((notice) => notice.lasting);
    scrollTo(0, 0);
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
});

// The styles need these heights, which vary with the size of the text. The page grows upwards by
// the notices' height, so that nothing moves under her finger and nothing is covered for good.
for (const id of ["top", "tabs", "notices"]) {
  const bar = document.getElementById(id);
  let height = 0;
  new ResizeObserver(() => {
    const y = scrollY + bar.offsetHeight - height;
    height = bar.offsetHeight;
    document.documentElement.style.setProperty(`--${id}`, `${height}px`);
    if (id === "notices") scrollTo(0, y);
  }).observe(bar);
}

// The second tap of a double tap may land on the page that the first one opened.
settle(main());
keepNamesWhole();
countDown();
start();
