// The projector: turn the pages, and make the noises.

import { stayAwake } from "./awake.js";
import { countDown } from "./countdown.js";
import { layOut, showPage } from "./layout.js";
import { start } from "./live.js";

const PAGE_TIME = 7000;
const main = () => document.querySelector("main");

// Paging

let pages = [];
let page = 0;
let turner;
let held = false;

function turn(by) {
  page = (page + by + pages.length) % pages.length;
  showPage(pages[page]);
  const counter = document.getElementById("folio");
  counter.hidden = pages.length < 2;
  counter.textContent = `Page ${page + 1} of ${pages.length}${held ? ", held" : ""}`;
}

function fit() {
  pages = layOut();
  turn(0);
}

function keepTurning() {
  clearInterval(turner);
  if (!held) turner = setInterval(() => turn(1), PAGE_TIME);
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, " ": 0 }[event.key];
  if (by === undefined || event.target.matches("button")) return;
  if (!by) held = !held;
  turn(by);
  keepTurning();
});

// Sound. A browser stays silent until someone has clicked on the page.

const sounds = {};
const wake = document.getElementById("wake");

function load() {
  for (const name of ["shout", "tick", "go", "fanfare"]) {
    const url = `${location.pathname}/sound/${name}?${name === "shout" ? main().dataset.shout : ""}`;
    if (!sounds[name]?.src.endsWith(url)) sounds[name] = new Audio(url);
  }
}

function play(name) {
  sounds[name].currentTime = 0;
  sounds[name].play().catch((error) => {
    if (error.name === "NotAllowedError") wake.hidden = false;
  });
}

document.addEventListener("click", () => {
  if (!wake.hidden) play("tick");
  wake.hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {});
});

let counted = 0;

document.addEventListener("count", ({ detail: count }) => {
  if (count === counted) return;
  counted = count;
  play(count ? "tick" : "go");
  fit();
});

let scene = main().dataset.scene;
let view = main().id;

document.addEventListener("shown", () => {
  load();
  if (scene !== main().dataset.scene) {
    if (main().id === "call" && view === "playing") play("shout");
    if (main().id === "prizes") play("fanfare");
    if (main().id !== "playing") counted = 0;
    [scene, view, page] = [main().dataset.scene, main().id, 0];
    keepTurning();
  }
  fit();
});

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
load();
fit();
keepTurning();
stayAwake(document.getElementById("notices"));
countDown();
start();
