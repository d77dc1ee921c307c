// Play the keyframes that the game sends. Nothing here knows what they show.

const canvas = document.getElementById("picture");
const pen = canvas.getContext("2d", { alpha: false });
const still = document.createElement("canvas"); // The tiles, without what lies over them.
const PAPER = "#f7efdc";

const assets = new Map();
let decoding = [];
let film = null;
let painted = {};
let queue = Promise.resolve();
let lastTiles = [];
let asked = false;
let epoch = 0;

export function addImage([name, data]) {
  const image = new Image();
  decoding.push(new Promise((done) => (image.onload = image.onerror = done)));
  image.src = `data:image/${data.startsWith("iVBOR") ? "png" : "webp"};base64,${data}`;
  assets.set(name, { image, tints: {} });
}

export function addList([name, [w, h, steps]]) {
  assets.set(name, { w, h, steps: steps.map(([what, ...rest]) => [assets.get(what) || what, ...rest]) });
}

export function forget(names = [...assets.keys()]) {
  for (const name of names) assets.delete(name);
}

export function wipe() {
  forget();
  epoch++;
  [film, painted, lastTiles] = [null, {}, []];
  for (const each of [pen, still.getContext("2d")]) clear(each);
}

// `about` comes with a film's first frames, and `begun` is called when those are on the screen.
export function addFrames([about, frames], begun) {
  const found = (placed) => placed.map(([name, ...rest]) => [assets.get(name), ...rest]);
  const ready = frames.map(([age, tiles, over]) => {
    if (tiles) lastTiles = found(tiles);
    return { age, tiles: lastTiles, over: found(over) };
  });
  const [needed, mine] = [Promise.all(decoding), epoch];
  decoding = [];
  queue = queue.then(() => needed).then(() => {
    if (mine !== epoch) return;
    if (about) {
      const start = film && film.moment === about.moment ? film.start : performance.now() - about.age * 1000;
      film = { ...about, start, frames: [] };
    }
    film.frames.push(...ready);
    film.frames.sort((one, other) => one.age - other.age);
    paint();
    if (about) begun(about);
  }).catch(console.error);
}

function paint() {
  if (!film) return;
  const { frames, motion, loop, size } = film;
  let age = (performance.now() - film.start) / 1000;
  if (loop && age > motion) age = motion + ((age - motion) % loop);
  const frame = frames.reduce((found, each) => (each.age <= age ? each : found));
  if (canvas.width !== size[0] || canvas.height !== size[1]) {
    for (const each of [canvas, still]) [each.width, each.height] = size;
    painted = {};
  }
  if (frame.tiles !== painted.tiles) {
    const under = still.getContext("2d");
    clear(under);
    for (const tile of frame.tiles) place(under, ...tile);
  }
  if (frame !== painted) {
    pen.drawImage(still, 0, 0);
    for (const overlay of frame.over) place(pen, ...overlay);
    painted = frame;
  }
  if (!asked && (loop || frame !== frames[frames.length - 1])) {
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      paint();
    });
  }
}

function clear(pen) {
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, canvas.width, canvas.height);
}

function place(pen, asset, x, y, turn, opacity = 1, clip = null) {
  const [w, h] = asset.image ? [asset.image.width, asset.image.height] : [asset.w, asset.h];
  pen.save();
  if (clip) clipTo(pen, ...clip);
  const [cos, sin, across, down] = { 0: [1, 0, 0, 0], 90: [0, 1, h, 0], 180: [-1, 0, w, h], 270: [0, -1, 0, w] }[turn];
  pen.transform(cos, sin, -sin, cos, x + across, y + down);
  pen.globalAlpha = opacity;
  if (asset.image) pen.drawImage(asset.image, 0, 0);
  else if (opacity < 1) pen.drawImage(flattened(asset), 0, 0);
  else follow(pen, asset);
  pen.restore();
}

function clipTo(pen, ...box) {
  pen.beginPath();
  pen.rect(...box);
  pen.clip();
}

function follow(pen, { w, h, steps }) {
  clipTo(pen, 0, 0, w, h);
  for (const [what, x, y, ...rest] of steps) {
    if (what.image) pen.drawImage(rest.length ? tinted(what, rest[0]) : what.image, x, y);
    else {
      pen.fillStyle = what;
      if (Array.isArray(x)) fillShape(pen, x);
      else pen.fillRect(x, y, ...rest);
    }
  }
}

function fillShape(pen, points) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.fill("evenodd");
}

function blank(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

// A display list fades as a whole, and not a step at a time.
let flat = {};
function flattened(list) {
  if (flat.list !== list) {
    flat = { list, pen: blank(list.w, list.h) };
    follow(flat.pen, list);
  }
  return flat.pen.canvas;
}

function tinted({ image, tints }, colour) {
  if (!tints[colour]) {
    const pen = blank(image.width, image.height);
    pen.drawImage(image, 0, 0);
    pen.globalCompositeOperation = "source-in";
    pen.fillStyle = colour;
    pen.fillRect(0, 0, image.width, image.height);
    tints[colour] = pen.canvas;
  }
  return tints[colour];
}
