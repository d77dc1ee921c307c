// Keeps a pupil's page on the question that is being asked.

import { followWhileSeen } from "./events.js";

const main = (page = document) => page.querySelector("main");
let next = main();

async function look(version) {
  if (version !== next.dataset.version) {
    const response = await fetch(location.pathname);
    if (!response.ok) return;
    next = main(new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  const shown = main();
  const moved = next.dataset.subject !== shown.dataset.subject;
  const typed = Array.from(shown.querySelectorAll("[inputmode]")).some((box) => box.value.trim());
  // A half-typed answer stays for as long as it can still be sent.
  if (moved && !(typed && next.dataset.open.split(",").includes(shown.dataset.subject))) {
    shown.replaceWith(next);
    history.replaceState(null, ""); // So that a reload does not post the last answer again.
    next.querySelector("h1").focus();
  } else if (typed) {
    shown.querySelector("#moved").hidden = !moved || !next.querySelector("form");
  }
}

followWhileSeen({
  address: () => `${location.pathname}/changes`,
  silence: 5000,
  heard: ({ data }) => look(data).catch(() => {}), // The next heartbeat tries again.
});
