// The page as a kiosk's screen, big button and speaker. The game itself is played in Python.

import { stayAwake } from "./awake.js";
import * as controls from "./controls.js";
import * as files from "./files.js";
import * as ink from "./ink.js";
import { connect } from "./link.js";
import * as picture from "./picture.js";
import * as sound from "./sound.js";

const MOST_PHOTO_BYTES = 20e6;
const NO_CONTROLS = { big: "", menu: false, buttons: [] };

const $ = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let size = null;
let offered = NO_CONTROLS;
let areas = [];
let lit = false;
let adrift = true;

function room() {
  const [w, h] = [$("room").clientWidth, $("room").clientHeight].map((length) => Math.max(100, length));
  return { w, h, still: calm.matches };
}

function fit() {
  if (!size) return;
  const { w, h } = room();
  const scale = Math.min(w / size[0], h / size[1]);
  const [width, height] = size.map((length) => length * scale);
  const place = { left: (w - width) / 2, top: (h - height) / 2, width, height };
  for (const [side, length] of Object.entries(place)) $("stage").style[side] = `${length}px`;
  controls.layOut(offered, size);
  ink.layOut(areas, size);
}

function tell(words, canClaim = false) {
  if ($("cause").textContent !== words) $("cause").textContent = words;
  $("trouble").hidden = !words;
  $("claim").hidden = !canClaim;
}

function report(words, canClaim) {
  adrift = Boolean(words);
  document.body.classList.toggle("adrift", adrift);
  controls.light(lit && !adrift);
  tell(words, canClaim);
}

function caption(lines) {
  if (lines.join("\n") === $("words").said) return;
  $("words").said = lines.join("\n");
  $("words").textContent = "";
  $("words").append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

function begun(about) {
  size = about.size;
  document.body.classList.add("begun");
  fit();
  if (document.fonts.status === "loading") document.fonts.ready.then(fit);
  for (const id of ["words", "targets", "big"]) $(id).lang = about.language;
  ink.dry(about.inked);
  caption(about.words);
  controls.offerTyping(about.typing);
  if (adrift && link.live()) report("");
}

const handlers = {
  hello({ title, back }) {
    picture.forget();
    ink.sendAgain();
    document.title = $("title").textContent = title;
    $("back").hidden = !back;
    if (back) [$("back").href, $("back").textContent] = back;
  },
  image: picture.addImage,
  list: picture.addList,
  forget: picture.forget,
  frames: (content) => picture.addFrames(content, begun),
  drawing: (content) => ($("drawing").hidden = !content),
  controls(content) {
    offered = content;
    fit();
  },
  areas(content) {
    areas = content;
    fit();
  },
  lamp: (content) => controls.light((lit = content) && !adrift),
  preload: (names) => names.forEach(sound.load),
  files: files.offer,
  volume: sound.setVolume,
  play: sound.play,
  say: sound.say,
  wipe() {
    picture.wipe();
    sound.say([]);
    caption([]);
    files.dismiss();
    controls.offerTyping(false);
    handlers.controls(NO_CONTROLS);
    handlers.areas([]);
    ink.dry();
  },
};

const link = connect({ room, report, handle: (kind, content) => handlers[kind](content) });

let clearing;
async function upload(action, file) {
  clearTimeout(clearing);
  tell("Sending the photo…");
  const fault = file.size > MOST_PHOTO_BYTES ? "That photo is over 20 MB. Take a smaller one." : await link.upload(action, file);
  if (!adrift) tell(fault);
  if (fault) clearing = setTimeout(() => adrift || tell(""), 5000);
}

let resizing;
function resized() {
  fit();
  clearTimeout(resizing);
  // The phone's keyboard takes room for a moment, and the picture can wait for it to go.
  resizing = setTimeout(() => ($("typing").hidden ? link.send({ type: "room", ...room() }) : resized()), 200);
}
new ResizeObserver(resized).observe($("room"));
calm.addListener(resized);

const root = document.documentElement;
const enlarge = root.requestFullscreen || root.webkitRequestFullscreen;
const offerFullScreen = () => ($("full").hidden = !enlarge || Boolean(document.fullscreenElement || document.webkitFullscreenElement));
for (const event of ["fullscreenchange", "webkitfullscreenchange"]) document.addEventListener(event, offerFullScreen);
offerFullScreen();
$("full").onclick = () => enlarge.call(root);
$("claim").onclick = link.claim;
$("unsave").onclick = () => setTimeout(files.dismiss, 300); // Or a double tap would hit what lies under it.

controls.listen((input) => {
  files.dismiss();
  if (!adrift) link.send(input);
}, upload);
ink.listen(link.send);
stayAwake();
