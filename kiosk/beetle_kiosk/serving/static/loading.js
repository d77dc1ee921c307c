// A page is seen before its modules have run, and it is they that ask before a form is sent, and show
// its answer. Until then a button takes no tap, and a form that is sent by a key waits.
{
  const root = document.documentElement;
  let button;

  const hold = (event) => {
    const pressed = event.target.closest("button");
    if (!pressed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    button = pressed;
  };

  root.classList.add("loading");
  addEventListener("click", hold, true); // Enter in a box clicks its form's first button.
  addEventListener("DOMContentLoaded", () => {
    root.classList.remove("loading");
    removeEventListener("click", hold, true);
    button?.click();
  });
}
