// Keeps a guest's page on the question that is being asked. It polls, so that a room full of
// guests holds no connection, and a restart needs no mending.

const SECONDS = 2;

async function look() {
  const response = await fetch(`${location.pathname}?poll`);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const shown = document.querySelector("main");
  const next = fresh.querySelector("main");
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

function again() {
  setTimeout(() => (document.hidden ? again() : look().then(again, again)), SECONDS * 1000);
}

again();
