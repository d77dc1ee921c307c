// The connection: a stream of messages in, and inputs out. Only a stroke is ever kept for later.

import { follow } from "./events.js";

const SILENCE = 2500; // The game speaks at least once a second.
const PATIENCE = 1500;
const BREATHER = 100; // Before a stroke that came too fast is sent again.
const REPLY = 2; // Seconds between posts that only say that we are here.
const LOST = "Lost touch with the game. Trying again… Check the Wi-Fi.";
const AWAY = "Beetle has been closed. This page will carry on when it is started again.";
const REPLACED = "The game has moved to another device.";

// `handle(kind, content)` gets each message. `report(words, canClaim)` gets any trouble, or "".
export function connect({ room, handle, report }) {
  let turn = null; // With none, this page takes over from any other.
  let live = null; // The stream's name, how far its clock is ahead of ours, and our inputs.
  let lead = 0; // By the latest message.
  let ended = false;
  let cause = LOST;

  const seconds = () => performance.now() / 1000;

  const stream = follow({
    address: () => `stream?${new URLSearchParams({ ...room(), ...(turn === null ? {} : { turn }) })}`,
    silence: SILENCE,
    heard: ({ data }) => receive(...JSON.parse(data)),
    lost({ refused }) {
      drop();
      report(cause);
      if (refused) askWhy().catch(() => {});
    },
  });

  function drop() {
    if (live) live.posts.abort();
    live = null;
  }

  function open() {
    drop();
    stream.open();
  }

  function end(words, canClaim) {
    drop();
    stream.close();
    ended = true;
    handle("wipe");
    report(words, canClaim);
  }

  // An EventSource hides the words of a refusal. With no room given, this cannot open a stream.
  async function askWhy() {
    const response = await fetch("stream");
    const words = await response.text();
    if (!live && [403, 404, 410].includes(response.status)) end(words);
  }

  function receive(kind, content) {
    if (kind === "clock") keepTime(content);
    else if (kind === "replaced") end(REPLACED, true);
    else if (kind === "closed") end(content);
    else if (kind === "away") cause = AWAY;
    else {
      if (kind === "hello") {
        [turn, cause] = [content.turn, LOST];
        live = { stream: content.stream, lead, replied: 0, number: 0, waiting: [], posts: new AbortController() };
      }
      handle(kind, content);
    }
  }

  // The least delayed message tells the time best, but the two clocks drift apart.
  function keepTime(clock) {
    lead = clock - seconds();
    if (!live) return;
    live.lead = Math.max(live.lead - 0.001, lead);
    if (clock > live.replied + REPLY) {
      live.replied = clock;
      post(live, 0, seconds() + live.lead, []);
    }
  }

  function post({ stream, posts }, number, at, inputs) {
    const body = JSON.stringify({ stream, number, at, inputs });
    return fetch("input", { method: "POST", body, signal: posts.signal }).catch(() => null);
  }

  // One post at a time keeps the inputs in order.
  async function flush(link) {
    link.busy = true;
    while (live === link && link.waiting.length) {
      const inputs = next(link);
      const late = setTimeout(() => live === link && stream.lose(), PATIENCE);
      const response = await post(link, ++link.number, inputs[0].xy ? seconds() + link.lead : inputs[0].at, inputs);
      clearTimeout(late);
      if (live === link && !(response && (response.ok || response.status === 429))) stream.lose();
      else if (response && response.status === 429 && inputs[0].xy) {
        link.waiting.unshift(...inputs);
        await new Promise((later) => setTimeout(later, BREATHER));
      }
    }
    link.busy = false;
  }

  // A stroke may fill a message by itself. Where they have piled up, no tap waits for them.
  function next(link) {
    const strokes = link.waiting.filter((each) => each.xy);
    if (strokes.length > 4) link.waiting = [...link.waiting.filter((each) => each.type !== "ink"), ...strokes];
    const first = link.waiting.findIndex((each) => each.xy);
    return link.waiting.splice(0, first < 0 ? 12 : Math.min(12, first) || 1);
  }

  // A locked screen's stream dies without closing.
  const wake = () => ended || document.hidden || open();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => live && stream.lose());
  open();

  return {
    live: () => Boolean(live),
    send(input) {
      if (!live) return;
      live.waiting.push({ ...input, at: seconds() + live.lead });
      if (!live.busy) flush(live);
    },
    // Gives words for a failure.
    async upload(action, file) {
      const query = new URLSearchParams({ turn, action });
      const response = await fetch(`photo?${query}`, { method: "POST", body: file }).catch(() => null);
      return !response ? "The photo did not arrive. Try again." : response.text();
    },
    claim() {
      [turn, ended] = [null, false];
      open();
    },
  };
}
