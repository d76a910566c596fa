// A text cut into plain and marked pieces. Every place comes from the server, which knows words.

import { h } from "../dom.js";

/** The server counts code points, and JavaScript's strings count UTF-16 units. */
function unitOffsets(text) {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (point) => point;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (point) => units[point];
}

/** `spansOf[n]` are the places of row n. Where places overlap, a mark's `rows` has several. */
export function marked(text, spansOf, selector = "mark") {
  const unit = unitOffsets(text);
  const edges = spansOf
    .flatMap((spans, row) =>
      spans.flatMap(([start, end]) => [
        [start, row, 1],
        [end, row, -1],
      ]),
    )
    .sort((a, b) => a[0] - b[0] || a[2] - b[2]);
  const pieces = [];
  const open = new Set();
  let from = 0;
  for (const [point, row, turn] of edges) {
    const piece = text.slice(from, unit(point));
    pieces.push(
      open.size && piece ? Object.assign(h(selector, piece), { rows: [...open] }) : piece,
    );
    from = unit(point);
    if (turn > 0) open.add(row);
    else open.delete(row);
  }
  return [...pieces, text.slice(from)];
}

/** Underline places in an element's text, instead of the earlier ones. The page is not altered. */
export function underline(element, spans) {
  if (!CSS.highlights) return;
  const places = new Highlight();
  CSS.highlights.set("telling", places);
  const unit = unitOffsets(element.textContent);
  const pieces = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let piece = pieces.nextNode();
  let before = 0; // the length of the pieces before this one
  const reach = (point) => {
    while (before + piece.length < unit(point)) {
      before += piece.length;
      piece = pieces.nextNode();
    }
    return [piece, Math.max(0, unit(point) - before)];
  };
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const [startContainer, startOffset] = reach(start);
    const [endContainer, endOffset] = reach(end);
    places.add(new StaticRange({ startContainer, startOffset, endContainer, endOffset }));
  }
}
