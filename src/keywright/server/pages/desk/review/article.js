// The item's text with the keywords' places marked, and its comments.

import { fill, h, set, written } from "../dom.js";
import { button } from "../widgets/controls.js";
import { t } from "../words.js";
import { marked, underline } from "./highlights.js";

const COMMENTS = 50; // shown at a time

export class Article {
  #document;
  #places;
  #text;
  #cutAt; // the spans at which the text is cut into pieces now
  #comments = h("section.comments");

  /** `choose(row)` is told when the editor clicks on a keyword's place. */
  constructor({ item, document, places }, choose) {
    this.#document = document;
    this.#places = places;
    const { title, text } = document;
    const onclick = ({ target }) =>
      target.rows && getSelection().isCollapsed && choose(target.rows[0]);
    const origin = [item.source, item.chapter].filter(Boolean).join(" › ");
    this.#text = h("div.prose", { ...written(text), onclick });
    this.element = h(
      "article",
      { tabindex: 0, "aria-label": t("text") },
      item.chapter && h("p.hint", origin),
      title ? h("h1", written(title), title) : h("h1.unseen", t("untitled")),
      this.#text,
      this.#comments,
    );
    this.showComments();
  }

  /** What the editor has selected in the article, to be added as a keyword. */
  get selected() {
    const selection = getSelection();
    return this.element.contains(selection.anchorNode) ? String(selection).trim() : "";
  }

  /** Mark the rows' places by their verdicts, and underline the words for the current one. */
  mark(rows, current) {
    const spans = rows.map((row) => row.spans);
    const cutAt = JSON.stringify(spans);
    if (cutAt !== this.#cutAt) fill(this.#text, marked(this.#document.text, spans));
    this.#cutAt = cutAt;
    for (const mark of this.#text.children) {
      const verdicts = mark.rows.map((row) => rows[row].verdict);
      const settled = verdicts.every((verdict) => verdict === "rejected") ? "rejected" : "";
      mark.className = verdicts.includes("accepted") ? "accepted" : settled;
      mark.classList.toggle("current", mark.rows.includes(current));
    }
    const words = rows[current]?.why?.words ?? [];
    underline(
      this.#text,
      words.flatMap((word) => this.#places[word]),
    );
  }

  /** Scroll to a current place, unless one is in sight. The page around it stays still. */
  reveal() {
    const frame = this.element.getBoundingClientRect();
    const marks = [...this.element.querySelectorAll("mark.current")];
    const places = marks.map((mark) => mark.getBoundingClientRect());
    const inSight = ({ top, bottom }) => top >= frame.top && bottom <= frame.bottom;
    if (places.length && !places.some(inSight)) {
      this.element.scrollBy({ top: places[0].top - frame.top - frame.height / 3 });
    }
  }

  /** All the comments, or those that raised an interest. */
  showComments(interest = null, limit = COMMENTS) {
    const all = this.#document.comments;
    const shown = interest?.mentions ?? all.map((_, comment) => ({ comment, spans: [] }));
    const entry = ({ comment, spans }) =>
      h("li", written(all[comment]), marked(all[comment], [spans], "mark.current"));
    const heading = interest ? t("commentsOn", interest.keyword) : t("comments", all.length);
    const more = () => this.showComments(interest, 4 * limit);
    fill(
      set(this.#comments, { hidden: !all.length }),
      h(
        "div.comments-head",
        h("h2", heading),
        interest && button(t("showAll"), () => this.showComments(), ".link"),
      ),
      h("ol", shown.slice(0, limit).map(entry)),
      shown.length > limit && button(t("showMore"), more, ".more"),
    );
  }

  /** On a phone the article lies above the interests, so the page scrolls to it too. */
  markInterest(interest) {
    this.mark([interest], 0);
    this.showComments(interest.comments ? interest : null);
    this.element.scrollIntoView({ block: "nearest" });
    if (!interest.comments) return this.reveal();
    const frame = this.element.getBoundingClientRect();
    const below = this.#comments.getBoundingClientRect().top - frame.top;
    this.element.scrollBy({ top: below - (frame.height > 400 ? 120 : 0) });
  }
}
