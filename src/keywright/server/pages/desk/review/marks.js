// What the editor has said of one item so far. It is kept in the tab until it is saved.

import { scratch, session } from "../session.js";

const REMEMBERED = 100; // changes that can be undone

/** As the server tells keywords apart: not by case, width or spacing. */
export const keyOf = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

const nameOf = (item) => session.own(`draft/${item.number}/${item.id}`);

/**
 * A draft is `{base, said, earlier, typing}`. `said` is `{marks, category}` and holds only the
 * editor's own changes, `earlier` is what it was before each, and `base` is the number of the
 * review that they were made on top of, or 0.
 */
export const drafts = {
  get: (item) => scratch.get(nameOf(item)),
  keep: (item, draft) => scratch.set(nameOf(item), draft),
  forget: (item) => scratch.forget(nameOf(item)),
};

const blank = (base) => ({ base, said: { marks: [] }, earlier: [], typing: "" });
const byKey = (entries) => new Map(entries.map((entry) => [keyOf(entry.keyword), entry]));

export class Marks {
  #item;
  #base;
  #suggestions;
  #given;
  #givenCategory;
  #guessedCategory;

  constructor({ item, document, result, decision, places }) {
    const marked = (verdict) => (keyword) => ({ keyword, verdict, spans: places[keyword] });
    this.#item = item;
    this.#base = decision?.number ?? 0;
    this.#suggestions = byKey(result.keywords);
    this.#given = byKey([
      ...document.keywords.map(marked("accepted")),
      ...document.rejected.map(marked("rejected")),
    ]);
    this.#givenCategory = document.category;
    this.#guessedCategory = item.reviewed ? "" : result.category;
    const kept = drafts.get(item);
    const overtaken = item.reviewed && kept?.base !== this.#base;
    /** What the editor had said before a colleague's review came in, and is not in force. */
    this.setAside = overtaken ? kept?.said : undefined;
    /** Whether the item is open to marks: it waits, or is being reviewed again. */
    this.open = !overtaken;
    this.draft = { ...((this.open && kept) || blank()), base: this.#base };
  }

  get category() {
    return this.draft.said.category ?? (this.#givenCategory || this.#guessedCategory);
  }

  /** The suggestions in their order, then the other keywords with a verdict. A review comes first. */
  get rows() {
    const rows = new Map([...(this.#item.reviewed ? this.#given : []), ...this.#suggestions]);
    for (const [key, { keyword, verdict, spans = [] }] of this.#marks) {
      const given = this.#given.has(key) && (this.#item.reviewed ? "inReview" : "given");
      rows.set(key, { keyword, spans, ...rows.get(key), verdict, given });
    }
    return [...rows.values()];
  }

  /** The body of a review. */
  get verdict() {
    const where = (test) => [...this.#marks.values()].filter(test).map((mark) => mark.keyword);
    return {
      keywords: where((mark) => mark.verdict === "accepted"),
      added: where((mark) => mark.verdict === "accepted" && mark.added),
      rejected: where((mark) => mark.verdict === "rejected"),
      category: this.category,
      cleared: this.#givenCategory && !this.category ? ["category"] : [],
    };
  }

  /** Whether nothing is said of the item, so that saving would only confirm the model's guess. */
  get isBlank() {
    const guessed = !this.#givenCategory && [this.#guessedCategory, ""].includes(this.category);
    return !this.#marks.size && guessed;
  }

  /** Whether the editor has begun on the item. */
  get isBegun() {
    return Boolean(this.draft.earlier.length || this.draft.typing);
  }

  rowOf(keyword) {
    return this.rows.findIndex((row) => keyOf(row.keyword) === keyOf(keyword));
  }

  /** Give rows, or `{keyword, spans}`, a verdict. With none they return to what came with the item. */
  judge(rows, verdict) {
    const marks = byKey(this.draft.said.marks);
    for (const { keyword, spans } of rows) {
      const key = keyOf(keyword);
      const known = this.#suggestions.get(key) ?? this.#given.get(key) ?? marks.get(key);
      const added = !this.#given.has(key) && (marks.get(key)?.added ?? !known);
      const takenBack = added && verdict === "rejected" && !this.#suggestions.has(key);
      if (!verdict || takenBack || verdict === this.#given.get(key)?.verdict) marks.delete(key);
      else marks.set(key, { keyword: known?.keyword ?? keyword, verdict, added, spans });
    }
    this.#change({ marks: [...marks.values()] });
  }

  categorise(category) {
    if (category !== this.category) this.#change({ category });
  }

  /** Keep what stands in the field for new keywords. */
  type(typing) {
    this.#keep({ typing });
  }

  /** Takes back the last change, and says whether there was one. */
  undo() {
    const { earlier } = this.draft;
    if (earlier.length) this.#keep({ said: earlier.at(-1), earlier: earlier.slice(0, -1) });
    return earlier.length > 0;
  }

  /** Open a reviewed item to marks, starting with any that were set aside. Its review stands. */
  reopen() {
    this.#keep({});
    if (this.setAside) this.#change(this.setAside);
  }

  get #marks() {
    return new Map([...this.#given, ...byKey(this.draft.said.marks)]);
  }

  #change(part) {
    const { said, earlier } = this.draft;
    const changed = { ...said, ...part };
    if (JSON.stringify(changed) === JSON.stringify(said)) return;
    this.#keep({ said: changed, earlier: [...earlier, said].slice(-REMEMBERED) });
  }

  #keep(part) {
    this.draft = { ...this.draft, ...part };
    if (this.isBegun || this.#item.reviewed) drafts.keep(this.#item, this.draft);
    else drafts.forget(this.#item);
  }
}
