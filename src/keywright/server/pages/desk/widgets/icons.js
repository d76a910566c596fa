// Line icons on a grid of 24.

const PATHS = {
  accept: "M5 12.5l4.5 4.5L19 7.5",
  arrow: "M5 12h14M13 6l6 6-6 6",
  alert: "M12 4l9 16H3zM12 10v4M12 17v.1",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  keyboard: "M3 6h18v12H3zM7 10h.1M11 10h.1M15 10h2M7 14h10",
  list: "M4 7h16M4 12h16M4 17h10",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 20c1-6 13-6 14 0",
  plus: "M12 5v14M5 12h14",
  reject: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  search: "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l4 4",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5v.1",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-2",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};
const SVG = "http://www.w3.org/2000/svg";

/** It is hidden from screen readers unless it has a label. */
export function icon(name, label = "") {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  for (const pair of Object.entries({ class: "icon", viewBox: "0 0 24 24", ...spoken })) {
    svg.setAttribute(...pair);
  }
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
