// What a page says, and which of it does not fit. `readers.py` runs these in the browser.

/** Lists every text, label and title, other than codes and the names of languages. */
export function texts() {
  const attributes = ["aria-label", "placeholder", "title", "alt", "data-name"];
  const labels = attributes.flatMap((name) =>
    Array.from(document.querySelectorAll(`[${name}]`), (element) => element.getAttribute(name)),
  );
  const written = textNodes().filter(
    (node) => !node.parentElement.closest("code, noscript, option[lang], .avatar"),
  );
  return [document.title, ...labels, ...written.map((node) => node.data)];
}

/** Lists what sticks out of its place, is cut off, or is broken in the middle of a word. */
export function misfits() {
  // Names may be cut short, and the log has the whole of the latest move.
  const excused = ".unseen, .reacting .said, .brand, .seat .name, th bdi, .latest, option, svg";
  const shown = textNodes().filter(
    ({ parentElement: parent }) => parent.checkVisibility() && !parent.closest(excused),
  );
  const controls = [...document.querySelectorAll("select, [placeholder], [data-name]")];
  const tables = [...document.querySelectorAll(".scrolls")].filter(isTooNarrow);
  return [
    ...shown.filter(sticksOut).map(({ data }) => `Sticks out: ${data}`),
    ...shown.flatMap(brokenWords).map((word) => `Broken: ${word}`),
    ...tables.map(({ ariaLabel }) => `Scrolls sideways: ${ariaLabel}`),
    ...controls.flatMap(tooLongFor).map((text) => `Too long for its control: ${text}`),
  ];
}

const isTooNarrow = (element) => element.scrollWidth > element.clientWidth + 1;

function textNodes() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter(({ data }) => /\p{L}/u.test(data));
}

function rangeOf(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

function sticksOut(node) {
  const text = rangeOf(node).getBoundingClientRect();
  let floats = false;
  for (let around = node.parentElement; around; around = around.parentElement) {
    const { display, overflowX, position, fontSize } = getComputedStyle(around);
    if (overflowX === "auto" && around.tagName !== "DIALOG") return false;
    if (["inline", "contents"].includes(display)) continue;
    const box = around.getBoundingClientRect();
    const beside = text.left < box.left - 1 || text.right > box.right + 1;
    // A tight line is lower than its letters' box.
    const below =
      overflowX !== "auto" && text.bottom > box.bottom + Number.parseFloat(fontSize) / 3;
    if ((beside || below) && (!floats || overflowX !== "visible")) return true;
    floats ||= ["absolute", "fixed"].includes(position);
  }
  return text.left < 0 || text.right > innerWidth;
}

function brokenWords(node) {
  if (node.parentElement.closest("code")) return [];
  const lines = ({ 0: word, index }) =>
    new Set([...rangeOf(node, index, index + word.length).getClientRects()].map(({ y }) => y)).size;
  const words = [...node.data.matchAll(/\p{Script=Latin}+/gu)];
  return words.filter((word) => lines(word) > 1).map(([word]) => word);
}

function tooLongFor(control) {
  if (!control.checkVisibility()) return [];
  const { name } = control.dataset;
  if (name) return isTooNarrow(control) ? [name] : [];
  const { font, paddingLeft } = getComputedStyle(control);
  const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
  const arrow = control.options ? 16 : 0;
  const room = control.clientWidth - 2 * Number.parseFloat(paddingLeft) - arrow;
  const choices = Array.from(
    control.options ?? [{ text: control.placeholder }],
    ({ text }) => text,
  );
  return choices.filter((text) => pen.measureText(text).width > room + 1);
}
