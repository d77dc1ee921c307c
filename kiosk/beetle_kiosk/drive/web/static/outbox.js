// Requests that the host has not answered. Each is remembered whole, because the host acts only
// once on the same request: sending it again is always safe.

import { emit, exchange, refresh, within } from "./live.js";
import { Remembered, forgetIfErased } from "./memory.js";
import { post, withdraw } from "./notices.js";
import { go, working } from "./slow.js";

const PATIENCE = 15_000;
const outbox = new Remembered("outbox");
const news = new Remembered("news");
const underWay = new Map();
const checking = new Set();

export const isUnderWay = (key) => underWay.has(key);

// Send { key, url, content, about }, and tell whether it was done. A double tap joins the first.
export function send(request, ticket) {
  const { key, content } = request;
  if (underWay.has(key)) return underWay.get(key);
  const lost = outbox.get(key);
  if (lost?.content !== content) outbox.set(key, { ...request, ticket, page: location.href });
  withdraw(key);
  const bar = working("Waiting for the host…");
  const sending = ask(outbox.get(key), request.url)
    .catch(() => false)
    .finally(() => (bar.end(), underWay.delete(key), warn(), check()));
  underWay.set(key, sending);
  warn();
  return sending;
}

// At /do/ the host acts on a request. At /check/ it only says whether it has.
function ask(request, url) {
  return exchange(async () => {
    const response = await fetch(url, {
      method: "POST",
      headers: { Accept: "application/json" },
      body: new URLSearchParams(`${request.content}&ticket=${request.ticket}`),
      signal: within(PATIENCE),
    });
    const answer = await response.json();
    const asking = url !== request.url;
    if (asking && (!response.ok || outbox.get(request.key) !== request)) return false;
    const leaving = response.ok && request.page === location.href && !isHere(answer.then);
    if (!leaving) await refresh();
    outbox.delete(request.key);
    if (response.ok) forgetIfErased(answer.version);
    emit(response.ok ? "done" : "refused", { request, ...answer });
    const message = answer.message || (asking && `${request.about}: that did arrive, and is done.`);
    if (message) news.set("message", message);
    if (leaving) go(answer.then);
    else tellNews();
    return response.ok;
  });
}

const isHere = (path) => path === location.pathname + location.search;
const unanswered = () => [...outbox.values()].filter(({ key }) => !underWay.has(key));

function tellNews() {
  if (news.size) post("news", { kind: "news", text: news.get("message") });
  news.delete("message");
}

function warn() {
  const lost = unanswered();
  if (!lost.length) return withdraw("unanswered");
  const retry = async () => {
    for (const request of lost) await send(request, request.ticket);
  };
  const forget = () => (lost.forEach(({ key }) => outbox.delete(key)), warn());
  post("unanswered", {
    kind: "problem",
    lasting: true,
    text: `The host did not answer, so ${lost[1] ? "these" : "this"} may not be done:`,
    lines: lost.map(({ about }) => about),
    buttons: { "Send again": retry, "Leave it": forget },
  });
}

// Only the answer may have been lost. What never arrived is not sent again unasked: a late Start
// or Stop would take the hall by surprise.
function check() {
  return Promise.all(
    unanswered().map(async (request) => {
      if (checking.has(request.key)) return;
      checking.add(request.key);
      await ask(request, request.url.replace("/do/", "/check/")).catch(() => {});
      checking.delete(request.key);
      warn();
    }),
  );
}

document.addEventListener("heard", check);

export function resume() {
  tellNews();
  check();
}
