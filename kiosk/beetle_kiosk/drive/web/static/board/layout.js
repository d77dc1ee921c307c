// Fit the board's text to the screen. A list has one size of type, and as many pages as it needs.

import { all } from "./live.js";
import { brokenNames } from "./names.js";

// As shares of the screen's height. board.css has the least as --least.
const LEAST = 0.026;
const MOST = 0.065;
const STEP = 1.04;
const WIDEST_COLUMN = 22; // In ems. Past this, names wrap.

// Gives the pages, each as its element and the items of its list that it shows.
export function layOut() {
  const sections = all(".page");
  return sections.flatMap((section) => {
    for (const each of sections) each.hidden = each !== section;
    all("[data-fit]", section).forEach(shrink);
    const list = section.querySelector(".paged");
    return (list?.children.length ? paginate(list) : [[]]).map((items) => ({ section, items }));
  });
}

export function showPage({ section, items }) {
  const shown = new Set(items);
  for (const each of all(".page")) each.hidden = each !== section;
  for (const item of all(".paged > *", section)) item.hidden = !shown.has(item);
}

function shrink(box) {
  box.style.fontSize = "";
  const spills = () => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2;
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (size > 4 && (spills() || brokenNames(box).length)) box.style.fontSize = `${(size *= 0.95)}px`;
}

// The fewest pages, and then the largest type that needs no more of them.
function paginate(list) {
  const items = [...list.children];
  for (const item of items) item.hidden = false;
  const least = Math.min(WIDEST_COLUMN, widths(list, items, "min-content").pop() * 1.02); // Every word whole.
  let ems = Math.max(least, columnWidth(list, items));
  let size = LEAST * innerHeight;
  let fewest = arrange(list, items, size, ems).length;
  // Narrower columns wrap a few more names, which is worth it if they save a page.
  const fewerEms = Math.max(least, ems * 0.85);
  const narrow = fewest > 1 ? arrange(list, items, size, fewerEms).length : 1;
  if (narrow < fewest) [ems, fewest] = [fewerEms, narrow];
  const most = Math.min(MOST * innerHeight, list.clientWidth / ems);
  const fits = (pages) => pages.length <= fewest && !tooTall(list, items);
  while (size * STEP <= most && fits(arrange(list, items, size * STEP, ems))) size *= STEP;
  return arrange(list, items, size, ems);
}

// The items' widths in ems, least first, with each on one line or wrapped at every space.
function widths(list, items, width) {
  list.style.fontSize = "20px";
  list.style.setProperty("--width", width);
  list.classList.add("measuring");
  const found = items.map((item) => item.offsetWidth / 20).sort((a, b) => a - b);
  list.classList.remove("measuring");
  return found;
}

// In ems, enough for every ordinary item on one line. A rare long name wraps.
function columnWidth(list, items) {
  const found = widths(list, items, "max-content");
  const ordinary = 1.3 * found[Math.floor(found.length * 0.7)];
  return Math.min(WIDEST_COLUMN, found.filter((width) => width <= ordinary).pop() * 1.02);
}

function arrange(list, items, size, ems) {
  list.style.fontSize = `${size}px`;
  const gap = parseFloat(getComputedStyle(list).columnGap);
  const most = Math.max(1, Math.floor((list.clientWidth + gap) / (ems * size + gap)));
  const rows = Math.max(Number(list.dataset.rows ?? 1), Math.ceil(items.length / most));
  let columns = Math.ceil(items.length / rows);
  do list.style.setProperty("--columns", columns);
  while (tooTall(list, items) && --columns);
  return split(list, items);
}

const tooTall = (list, items) =>
  items.some((item) => item.getClientRects().length > 1 || item.offsetHeight > list.clientHeight);

// With every item shown, a list runs on downwards or to the right. Cut it where it leaves its box.
function split(list, items) {
  const room = list.getBoundingClientRect();
  const pages = [];
  let corner;
  for (const item of items) {
    const box = item.getBoundingClientRect();
    if (!corner || box.right - corner.left > room.width + 0.5 || box.bottom - corner.top > room.height + 0.5) {
      corner = box;
      pages.push([]);
    }
    pages[pages.length - 1].push(item);
  }
  return pages;
}
