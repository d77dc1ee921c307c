// A Pi's pages: the phone's own date, and the boxes for a Wi-Fi.

// Before home.js reads the form.
addEventListener("submit", ({ target }) => {
  if (target.id !== "date") return;
  target.elements.seconds.value = Date.now() / 1000;
  target.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}, { capture: true });

function follow() {
  const form = document.getElementById("join");
  if (!form) return;
  form.elements.password.type = form.elements.reveal.checked ? "text" : "password";
  document.getElementById("typed").hidden = !form.elements.unlisted.checked;
}

addEventListener("change", follow);
document.addEventListener("shown", follow);
follow();
