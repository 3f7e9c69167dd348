// A line chart. Lines stretch with the page, while text and marks keep their size.

import { h, set, svg } from "../lib/dom.js";

/** @typedef {{ x: number, y: number, margin?: number, flag?: string }} Point Each runs from 0 to 1. */
/** @typedef {{ points: Point[], hue: number, dash?: string }} Line */

/** @param {number} share */
const scaled = (share) => (Math.min(1, Math.max(0, share)) * 100).toFixed(2);

/**
 * @param {Point[]} points
 * @param {number} side 1 or -1 for an edge of the margin.
 */
const trace = (points, side = 0) =>
  points.map(({ x, y, margin = 0 }) => `${scaled(x)},${scaled(1 - y - side * margin)}`).join(" ");

/** @param {Line} line */
function draw({ points, hue, dash }) {
  const band = `${trace(points, 1)} ${trace(points.toReversed(), -1)}`;
  return svg(
    "g",
    { "--hue": hue },
    points.some((point) => point.margin) && svg("polygon.band", { points: band }),
    svg("polyline.trace", { points: trace(points), "stroke-dasharray": dash }),
    points.map((point) =>
      svg("polyline.dot", { points: trace([point, point]), "data-flag": point.flag }),
    ),
  );
}

/**
 * @param {object} chart
 * @param {string} chart.name What it shows, for those who cannot see it.
 * @param {Line[]} chart.lines
 * @param {Child[]} chart.up Labels from the bottom to the top.
 * @param {Child[]} chart.across Labels from left to right.
 * @param {(x: number) => void} [chart.pick]
 */
export function chart({ name, lines, up, across, pick }) {
  const cursor = svg("path.cursor");
  const grid = svg("path.grid", { d: "M0 0H100M0 50H100M0 100H100" });
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const plot = svg("svg.plot", frame, grid, cursor, lines.map(draw));
  if (pick) {
    plot.classList.add("pickable");
    plot.addEventListener("click", ({ clientX }) => {
      const { x, width } = plot.getBoundingClientRect();
      pick((clientX - x) / width);
    });
  }
  const labels = (/** @type {Child[]} */ texts) => texts.map((text) => h("small", text));
  const axes = [h("div.up", labels(up)), plot, h("div.across", labels(across))];
  return {
    element: h("div.chart", { role: "img", "aria-label": name }, axes),
    /** @param {number | null} x */
    point: (x) => set(cursor, { d: x === null ? null : `M${scaled(x)} 0V100` }),
  };
}
