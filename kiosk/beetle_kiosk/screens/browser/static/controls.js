// Fingers, keys and screen readers. Each action is a real button, laid over its place in the picture.

const $ = (id) => document.getElementById(id);
const NAMED = {
  Space: "space", Enter: "enter", NumpadEnter: "enter", Escape: "escape", Backspace: "backspace", Minus: "-",
  NumpadSubtract: "-", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  PageUp: "pageup", PageDown: "pagedown",
};

// From Android 14, an input that takes only images opens a picker with no camera.
const PHOTOS = "image/jpeg,image/png,android/allowCamera";

let send, upload;
const fingers = new Set();
let touchedAt = -Infinity;

export function listen(sendInput, uploadPhoto) {
  [send, upload] = [sendInput, uploadPhoto];
  $("big").dataset.action = "big";
  $("menu").dataset.action = "menu";
  // A press counts on the way down, and each finger is its own.
  document.addEventListener("pointerdown", (event) => {
    const { action } = event.target.dataset;
    if (!action || event.button) return;
    fingers.add(event.pointerId);
    tap(action, event.target === $("big") ? null : [Math.round(event.clientX), Math.round(event.clientY)]);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    document.addEventListener(end, (event) => fingers.delete(event.pointerId) && (touchedAt = performance.now()));
  }
  // A click with no finger before it is from a keyboard or a screen reader.
  document.addEventListener("click", (event) => {
    const { action } = event.target.dataset;
    if (action && (!event.detail || performance.now() - touchedAt > 500)) tap(action, null);
  });
  // A pointer leaves no focus behind, so that Space is still the big button.
  document.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  document.addEventListener("contextmenu", (event) => event.target.closest("input") || event.preventDefault());
  document.addEventListener("keydown", keyDown);
  $("keyboard").onclick = () => {
    $("typing").hidden = false;
    $("text").focus();
  };
  $("untype").onclick = () => stopTyping();
  $("typing").onsubmit = (event) => {
    event.preventDefault();
    if (sendText()) send({ type: "key", position: "enter" });
    stopTyping();
  };
}

function tap(action, point) {
  sendText(); // Done must not lose a name that is still in the box.
  stopTyping();
  send({ type: "tap", action, point });
}

function sendText() {
  const text = $("text").value.trim();
  if (text) send({ type: "key", text });
  return text;
}

function stopTyping() {
  $("text").value = "";
  $("typing").hidden = true;
}

export function offerTyping(wanted) {
  $("keyboard").hidden = !wanted;
  if (!wanted) stopTyping();
}

function keyDown(event) {
  const altGr = event.getModifierState && event.getModifierState("AltGraph");
  const shortcut = event.metaKey || (event.ctrlKey && !altGr) || (event.altKey && event.key.length > 1);
  const activates = event.target.closest("button, a") && [" ", "Enter"].includes(event.key);
  if (activates && event.repeat) event.preventDefault();
  if (shortcut || activates || event.target.closest("input")) return;
  const position = NAMED[event.code] || (/^(Key|Digit|Numpad).$/.test(event.code) ? event.code.slice(-1).toLowerCase() : "");
  const text = [...event.key].length === 1 ? event.key : "";
  if (!position && !text) return;
  event.preventDefault();
  if (!event.repeat) send({ type: "key", position: event.key === "Dead" ? "" : position, text });
}

export function light(lit) {
  $("big").classList.toggle("lit", lit);
  $("lamp").textContent = lit ? "Ready" : "Wait";
}

// The big button keeps its size, and its words shrink until they fit.
function nameBig(text) {
  const [button, words] = [$("big"), $("big").firstElementChild];
  const key = [text, button.clientWidth, document.fonts.status].join();
  if (key === words.key) return;
  Object.assign(words, { key, textContent: text });
  button.classList.toggle("unused", !text);
  const spills = () => words.scrollWidth > words.clientWidth || words.offsetHeight > button.clientHeight * 0.8;
  for (let size = 100; size >= 30; size -= 5) {
    words.style.fontSize = `${size}%`;
    if (!spills()) break;
  }
}

// Buttons are kept from one picture to the next, so that a screen reader keeps its place.
export function layOut({ big, menu, buttons }, size) {
  nameBig(big);
  $("menu").hidden = !menu;
  const old = new Map([...$("targets").children, ...$("others").children].map((each) => [each.key, each]));
  const wanted = new Map([[$("targets"), []], [$("others"), []]]);
  const counts = { big: 1, menu: 1 }; // Those two are in the bar.
  for (const [action, label, box, photo] of buttons) {
    counts[action] = (counts[action] || 0) + 1;
    // A screen reader needs no second way to an action, nor one that only turns the picture's page.
    const tag = photo ? "label" : counts[action] > 1 || !label ? "div" : "button";
    const key = [action, counts[action], tag, !box].join();
    const element = old.get(key) || Object.assign(photo ? photoInput(action) : button(tag, action), { key });
    old.delete(key);
    if (tag !== "div") (element.control || element).setAttribute("aria-label", label);
    if (box) {
      const [left, top, width, height] = box.map((length, at) => `${(100 * length) / size[at % 2]}%`);
      Object.assign(element.style, { left, top, width, height });
    } else element.firstChild.textContent = label;
    wanted.get($(box ? "targets" : "others")).push(element);
  }
  for (const element of old.values()) element.remove();
  for (const [parent, elements] of wanted) {
    elements.forEach((each, at) => parent.children[at] === each || parent.insertBefore(each, parent.children[at]));
  }
}

function button(tag, action) {
  const element = document.createElement(tag);
  element.append("");
  element.dataset.action = action;
  return element;
}

function photoInput(action) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: PHOTOS });
  input.onchange = async () => {
    if (input.files.length) await upload(action, input.files[0]);
    input.value = "";
  };
  const label = document.createElement("label");
  label.append("", input);
  return label;
}
