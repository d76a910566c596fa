// The item's text with the keywords' places marked, and its comments.

import { fill, h, set, written } from "../dom.js";
import { button } from "../widgets/controls.js";
import { t } from "../words.js";
import { marked, underline, withPhrase } from "./highlights.js";

const COMMENTS = 50; // shown at a time

export class Article {
  #document;
  #text;
  #comments = h("section.comments");

  /** `choose(row)` is told when the editor clicks on a keyword's place. */
  constructor(document, choose) {
    this.#document = document;
    const { title, text, headings } = document;
    const onclick = ({ target }) =>
      target.rows && getSelection().isCollapsed && choose(target.rows[0]);
    const above = headings.filter((heading) => heading !== title);
    this.#text = h("div.prose", { ...written(text), onclick });
    this.element = h(
      "article",
      { tabindex: 0, "aria-label": t("text") },
      above.length > 0 && h("p.hint", above.join(" › ")),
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

  markPlaces(rows) {
    fill(
      this.#text,
      marked(
        this.#document.text,
        rows.map((row) => row.spans),
      ),
    );
  }

  colour(rows, current) {
    for (const mark of this.#text.children) {
      const verdicts = mark.rows.map((row) => rows[row].verdict);
      const settled = verdicts.every((verdict) => verdict === "rejected") ? "rejected" : "";
      mark.className = verdicts.includes("accepted") ? "accepted" : settled;
      mark.classList.toggle("current", mark.rows.includes(current));
    }
    underline(this.#text, rows[current]?.why?.words ?? []);
  }

  /** Scroll to a current place, unless one is in sight. The page around it stays still. */
  reveal() {
    const frame = this.element.getBoundingClientRect();
    const places = [...this.element.querySelectorAll("mark.current")].map((m) =>
      m.getBoundingClientRect(),
    );
    if (
      places.length &&
      !places.some(({ top, bottom }) => top >= frame.top && bottom <= frame.bottom)
    ) {
      this.element.scrollBy({ top: places[0].top - frame.top - frame.height / 3 });
    }
  }

  /** All the comments, or those behind an interest. */
  showComments(interest = null, limit = COMMENTS) {
    const all = this.#document.comments;
    const behind = (comment) =>
      withPhrase(comment, interest.keyword) ??
      (interest.quote && comment.includes(interest.quote) && comment);
    const pairs = all.map((comment) => [comment, interest ? behind(comment) : comment]);
    const shown = pairs.filter(([, pieces]) => pieces);
    const heading = interest ? t("commentsOn", interest.keyword) : t("comments", all.length);
    const more = () => this.showComments(interest, 4 * limit);
    fill(
      set(this.#comments, { hidden: !all.length }),
      h(
        "div.comments-head",
        h("h2", heading),
        interest && button(t("showAll"), () => this.showComments(), ".link"),
      ),
      h(
        "ol",
        shown.slice(0, limit).map(([comment, pieces]) => h("li", written(comment), pieces)),
      ),
      !shown.length && h("p.hint", t("noCommentOn")),
      shown.length > limit && button(t("showMore"), more, ".more"),
    );
  }

  markInterest(interest) {
    fill(this.#text, marked(this.#document.text, [interest.spans]));
    for (const mark of this.#text.children) mark.className = "current";
    this.showComments(interest.comments ? interest : null);
    if (interest.comments) this.element.scrollBy({ top: this.#offsetOfComments() });
    else this.reveal();
  }

  #offsetOfComments() {
    return (
      this.#comments.getBoundingClientRect().top - this.element.getBoundingClientRect().top - 120
    );
  }
}
