// The count before a round. Each number is a "count" event, and 0 is the start.

import { emit } from "./live.js";

let ticker;

export function countDown() {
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

document.addEventListener("shown", countDown);
