// A text cut into plain and marked pieces.

import { h } from "../dom.js";

/** The server counts code points, and JavaScript's strings count UTF-16 units. */
function unitOffsets(text) {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (point) => point;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (point) => units[point];
}

/** `spansOf[n]` are the places of row n. Where places overlap, a mark's `rows` has several. */
export function marked(text, spansOf) {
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
    if (piece)
      pieces.push(open.size ? Object.assign(h("mark", piece), { rows: [...open] }) : piece);
    from = unit(point);
    if (turn > 0) open.add(row);
    else open.delete(row);
  }
  return [...pieces, text.slice(from)];
}

/** A pattern for a phrase wherever it starts a word. */
const pattern = (phrase) =>
  (/^\w/.test(phrase) ? "\\b" : "") + phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The text with a phrase marked, in any letter case; null if it is nowhere. */
export function withPhrase(text, phrase) {
  const pieces = text.split(new RegExp(`(${pattern(phrase)})`, "iu"));
  return pieces.length > 1
    ? pieces.map((piece, n) => (n % 2 ? h("mark.current", piece) : piece))
    : null;
}

/** Underline words in an element, in place of those underlined before. The page is not altered. */
export function underline(element, words) {
  if (!CSS.highlights) return;
  const places = new Highlight();
  CSS.highlights.set("telling", places);
  if (!words.length) return;
  const any = new RegExp(`(?:${words.map(pattern).join("|")})\\w*`, "giu");
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { 0: word, index } of text.data.matchAll(any)) {
      const ends = { startContainer: text, endContainer: text };
      places.add(new StaticRange({ ...ends, startOffset: index, endOffset: index + word.length }));
    }
  }
}
