// Ink that follows each finger at once, and stays until a picture has taken the stroke in.

const STEP = 8; // In an area's units, of which it has 1,000 each way. A smaller move adds no point.
const MOST_POINTS = 450; // A message holds no more, so a longer stroke goes on as another.
const HALO = "#fffbf0"; // So that ink shows on a part of its own colour.

const [stage, canvas, holder] = ["stage", "ink", "areas"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
const down = new Map();
let lifted = [];
let size = [1, 1];
let tapped = { timeStamp: -Infinity };
let send;

export function listen(sendInput) {
  send = sendInput;
  document.addEventListener("pointerdown", (event) => {
    const { area } = event.target;
    if (!area) return (tapped = event);
    // A double tap on whatever opened the area is no dot.
    const near = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY) < 30;
    if (event.button || (near && event.timeStamp - tapped.timeStamp < 300)) return;
    lift(event.pointerId);
    begin(event.pointerId, area, place(event, area));
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
  });
  document.addEventListener("pointermove", move);
  document.addEventListener("pointerup", (event) => {
    move(event);
    lift(event.pointerId);
  });
  document.addEventListener("pointercancel", (event) => lift(event.pointerId));
}

// An element is hidden and never removed, since the finger that is on it would be lost.
export function layOut(areas, pictureSize) {
  size = pictureSize;
  while (holder.children.length < areas.length) holder.appendChild(document.createElement("div")).setAttribute("role", "img");
  [...holder.children].forEach((element, at) => {
    element.hidden = !areas[at];
    element.removeAttribute("aria-label");
    if (element.hidden) return;
    const [name, label, box, origin, across, colour, wide] = areas[at];
    element.area = { name, box, origin, across, colour, wide, size };
    element.setAttribute("aria-label", label);
    const [left, top, width, height] = box.map((length, side) => `${(100 * length) / size[side % 2]}%`);
    Object.assign(element.style, { left, top, width, height });
  });
}

// The picture now has every stroke as far as this one. With none given, all are dropped.
export function dry(id) {
  const count = id === undefined ? lifted.length : lifted.findIndex((each) => each.input.id === id) + 1;
  if (!count) return;
  lifted = lifted.slice(count);
  repaint();
}

// After a break in the connection, in which they may have been lost.
export function sendAgain() {
  for (const { input } of lifted) send(input);
}

// In the pixels of the picture that the stroke began on.
function place({ clientX, clientY }, { box: [x, y, w, h], size }) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  return [within(x, ((clientX - left) * size[0]) / width, x + w), within(y, ((clientY - top) * size[1]) / height, y + h)];
}

const within = (least, value, most) => Math.max(least, Math.min(most, value));

function begin(pointer, area, point) {
  const stroke = { area, points: [point] };
  down.set(pointer, stroke);
  if (canvas.hidden) repaint();
  else paint(stroke, 1);
  send({ type: "ink", area: area.name });
}

function move(event) {
  const finer = event.getCoalescedEvents ? event.getCoalescedEvents() : [];
  for (const each of down.has(event.pointerId) ? [...finer, event] : []) {
    const stroke = down.get(event.pointerId);
    const { area, points } = stroke;
    const [[x, y], [fromX, fromY]] = [place(each, area), points[points.length - 1]];
    if (Math.hypot(x - fromX, y - fromY) < STEP * Math.hypot(...area.across)) continue;
    points.push([x, y]);
    paint(stroke, 2);
    if (points.length === MOST_POINTS) {
      lift(event.pointerId);
      begin(event.pointerId, area, [x, y]);
    }
  }
}

function lift(pointer) {
  const stroke = down.get(pointer);
  if (!down.delete(pointer)) return;
  const { name, origin, across: [a, b] } = stroke.area;
  const xy = stroke.points.flatMap((point) => {
    const [x, y] = point.map((length, side) => length - origin[side]);
    return [x * a + y * b, y * a - x * b].map((length) => within(0, Math.round(length / (a * a + b * b)), 999));
  });
  stroke.input = { type: "ink", area: name, id: Math.random().toString(36).slice(2), xy };
  lifted.push(stroke);
  send(stroke.input);
}

function repaint() {
  const strokes = [...lifted, ...down.values()];
  canvas.hidden = !strokes.length;
  canvas.dataset.waiting = lifted.length;
  [canvas.width, canvas.height] = size; // This clears it.
  for (const stroke of strokes) paint(stroke, stroke.points.length);
}

// That many of its last points. Their halo covers a few of those before, which are painted again.
function paint({ area, points }, last) {
  const wide = area.wide * Math.hypot(...area.across);
  for (const [count, strokeStyle, lineWidth] of [[last, HALO, wide * 1.5], [last + 5, area.colour, wide]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    const path = points.slice(-count);
    pen.beginPath();
    pen.moveTo(path[0][0] - 0.1, path[0][1]); // A line of no length would be no dot.
    for (const point of path) pen.lineTo(...point);
    pen.stroke();
  }
}
