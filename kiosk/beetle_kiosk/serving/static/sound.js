// The speaker. A browser allows sound only once a finger has been lifted from the page.

const LATE = 1500;
const MOST_CLIPS = 120;

const Context = window.AudioContext || window.webkitAudioContext;
const context = new Context();
const level = context.createGain();
level.connect(context.destination);
const clips = new Map();
let speech = [];

// Otherwise an iPhone's silent switch mutes the game.
if (navigator.audioSession) navigator.audioSession.type = "playback";
// A call or a locked screen suspends it again, so this is for every touch.
for (const event of ["touchend", "click", "keydown"]) {
  document.addEventListener(event, () => context.state === "running" || context.resume(), true);
}

export function load(name) {
  const clip = clips.get(name) || fetch(`sound/${name}`)
    .then((response) => response.arrayBuffer())
    .then((data) => new Promise((done, fail) => (context.decodeAudioData(data, done, fail) || Promise.resolve()).catch(fail)))
    .catch(() => void clips.delete(name));
  clips.delete(name); // So that the least recently used is first.
  clips.set(name, clip);
  if (clips.size > MOST_CLIPS) clips.delete(clips.keys().next().value);
  return clip;
}

export function setVolume(volume) {
  level.gain.value = volume;
}

export const play = (names) => start(names, []);

// In place of whatever is being said.
export function say(names) {
  speech.cut = true;
  for (const source of speech) source.stop();
  start(names, (speech = []));
}

async function start(names, sources) {
  const asked = performance.now();
  const buffers = await Promise.all(names.map(load));
  // The first tap's own sounds wait for its finger to lift.
  if (context.state !== "running") await Promise.race([context.resume(), new Promise((go) => setTimeout(go, LATE))]);
  if (sources.cut || context.state !== "running" || performance.now() - asked > LATE) return;
  let at = context.currentTime;
  for (const buffer of buffers.filter(Boolean)) {
    const source = Object.assign(context.createBufferSource(), { buffer });
    source.connect(level);
    source.start(at);
    sources.push(source);
    at += buffer.duration;
  }
}
