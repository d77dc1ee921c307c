// A real-dice table's page.

import { stayAwake } from "./awake.js";
import { countDown } from "./countdown.js";
import { start } from "./live.js";
import { keepNamesWhole } from "./names.js";
import { post, settle, withdrawAll } from "./notices.js";
import "./saving.js";
import { load, play } from "./sound.js";

const main = () => document.getElementById("main");

// The big button. A press says when it was made, by the host's clock, and the host drops a stale one.

let hostAhead = NaN;

document.addEventListener("clock", ({ detail }) => (hostAhead = detail - performance.now() / 1000));

function stamp(event) {
  if (event.target.id !== "shout") return;
  event.target.at.value = (hostAhead + performance.now() / 1000).toFixed(3);
  if (document.getElementById("lost").hidden && !Number.isNaN(hostAhead)) return;
  event.preventDefault();
  post("shout", { kind: "problem", text: "That press did not get through. Tell the organiser!" });
}

document.addEventListener("submit", stamp, { capture: true });

// Sound. The shout may be the drive's own recording, so its address changes with the rules.

const shout = () => `shout?${document.body.dataset.rules}`;
const preload = () => ["tick", "go", shout()].forEach(load);

let counted = 0;

document.addEventListener("count", ({ detail: count }) => {
  if (count === counted) return;
  counted = count;
  play([count ? "tick" : "go"]);
  say(count || "Roll!");
});

// A new step: say it, and keep a second tap off whatever has just appeared.

const said = document.getElementById("said");
const say = (words) => (said.textContent = words);
let { screen, step } = main().dataset;

document.addEventListener("shown", () => {
  const headline = main().querySelector(".halt, h1").innerText;
  // Within a step too: the prizes follow the last round, and a winner's name can be erased.
  if (main().dataset.screen !== "rolling" && headline !== said.textContent) say(headline);
  if (step === main().dataset.step) return;
  if (screen === "rolling" && main().dataset.screen === "stopped") {
    play([shout()]);
    navigator.vibrate?.(400);
  }
  ({ screen, step } = main().dataset);
  preload();
  withdrawAll();
  settle(main());
  scrollTo(0, 0);
});

preload();
stayAwake(document.getElementById("unseen"));
keepNamesWhole();
countDown();
start();
