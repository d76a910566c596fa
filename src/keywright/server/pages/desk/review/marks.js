// What the editor has said of one item so far. It is kept in the tab until it is saved.

import { scratch, session } from "../session.js";

/** As the server tells keywords apart: not by case, width or spacing. */
const keyOf = (keyword) => keyword.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

const draftName = (item) => session.own(`draft/${item.number}/${item.id}`);

export class Marks {
  #item;
  #suggestions;
  #given = new Map();
  #earlier = [];
  #said; // {category, marks: [{keyword, verdict, added}]}

  constructor({ item, document, result }) {
    this.#item = item;
    this.#suggestions = new Map(result.keywords.map((each) => [keyOf(each.keyword), each]));
    for (const [verdict, keywords] of [
      ["accepted", document.keywords],
      ["rejected", document.rejected],
    ]) {
      for (const keyword of keywords) this.#given.set(keyOf(keyword), this.#mark(keyword, verdict));
    }
    this.guessedCategory = document.category ? "" : result.category;
    const draft = item.reviewed ? null : scratch.get(draftName(item));
    const marks = new Map(this.#given);
    for (const mark of draft?.marks ?? []) marks.set(keyOf(mark.keyword), mark);
    const category =
      draft?.category ?? (document.category || (item.reviewed ? "" : result.category));
    this.#said = { category, marks: [...marks.values()] };
  }

  get category() {
    return this.#said.category;
  }

  /** The suggestions in their order, then the other keywords that have a verdict. */
  get rows() {
    const rows = new Map(this.#suggestions);
    for (const { keyword, verdict } of this.#said.marks) {
      const key = keyOf(keyword);
      rows.set(key, { keyword, spans: [], ...rows.get(key), verdict, given: this.#given.has(key) });
    }
    return [...rows.values()];
  }

  /** The body of a review. */
  get verdict() {
    const where = (test) => this.#said.marks.filter(test).map((mark) => mark.keyword);
    return {
      keywords: where((mark) => mark.verdict === "accepted"),
      added: where((mark) => mark.verdict === "accepted" && mark.added),
      rejected: where((mark) => mark.verdict === "rejected"),
      category: this.category,
    };
  }

  /** Whether the editor has said nothing, so that saving would only confirm the model's guess. */
  get isBlank() {
    return !this.#said.marks.length && [this.guessedCategory, ""].includes(this.category);
  }

  rowOf(keyword) {
    return this.rows.findIndex((row) => keyOf(row.keyword) === keyOf(keyword));
  }

  /** With no verdict the mark is lifted, but a keyword that came with the item always has one. */
  judge(keywords, verdict) {
    const marks = new Map(this.#said.marks.map((mark) => [keyOf(mark.keyword), mark]));
    for (const keyword of keywords) {
      const key = keyOf(keyword);
      const typedIn = marks.get(key)?.added && !this.#given.has(key) && !this.#suggestions.has(key);
      if (verdict && !(typedIn && verdict === "rejected")) {
        marks.set(key, { ...(marks.get(key) ?? this.#mark(keyword)), verdict });
      } else if (this.#given.has(key)) marks.set(key, this.#given.get(key));
      else marks.delete(key);
    }
    this.#change({ marks: [...marks.values()] });
  }

  categorise(category) {
    if (category !== this.category) this.#change({ category });
  }

  /** Takes back the last change, and says whether there was one. */
  undo() {
    if (!this.#earlier.length) return false;
    this.#said = this.#earlier.pop();
    this.keep();
    return true;
  }

  keep() {
    scratch.set(draftName(this.#item), this.#said);
  }

  forget() {
    scratch.forget(draftName(this.#item));
  }

  #mark(keyword, verdict) {
    const suggestion = this.#suggestions.get(keyOf(keyword));
    return { keyword: suggestion?.keyword ?? keyword, verdict, added: !suggestion };
  }

  #change(part) {
    this.#earlier.push(this.#said);
    this.#said = { ...this.#said, ...part };
    this.keep();
  }
}
