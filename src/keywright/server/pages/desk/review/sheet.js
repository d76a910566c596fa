// One item under review: its text, its keywords to judge, and its readers.

import { once } from "../actions.js";
import { model } from "../api.js";
import { fill, h, set } from "../dom.js";
import { session } from "../session.js";
import { button, iconButton, key, segmented } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { complain, speak } from "../widgets/notices.js";
import { empty, load } from "../widgets/states.js";
import { t } from "../words.js";
import { Article } from "./article.js";
import { banner } from "./banner.js";
import { chooseLabelLanguage, lookUp } from "./concepts.js";
import { fields } from "./fields.js";
import { Marks } from "./marks.js";
import { readersPanel } from "./readers.js";
import { keywordRow, reasons, told } from "./suggestions.js";
import { browse, languageChoice } from "./thesaurus.js";

export class Sheet {
  #current = 0;
  #panel = "keywords";
  #banner = h("div.banner");
  #list = h("ol.rows", { "aria-label": t("suggestions") });
  #readers = h("div.readers", { hidden: true });
  #why = h("aside.why");
  #entering = Promise.resolve(true); // whether the keywords that were typed in could be added
  #article;
  #tabs;
  #fields;

  /** `act(name)` runs what reaches beyond this item, such as `save` or `next`. */
  constructor(review, categories, act) {
    Object.assign(this, { review, categories, item: review.item, marks: new Marks(review) });
    this.locked = session.read_only || review.item.cleared || !this.marks.open;
    this.#article = new Article(review, (at) => this.#panel === "keywords" && this.choose(at));
    this.#tabs = segmented({ keywords: t("keywords"), readers: t("readers") }, "keywords", (name) =>
      this.showPanel(name),
    );
    this.#fields = fields(this.marks, categories, {
      locked: this.locked,
      add: (typed) => this.#enter(typed),
      leave: () => this.move(0),
    });
    const languages = languageChoice(once((code) => this.#translate(code)));
    this.elements = [
      h("section.reading-pane", this.#article.element, this.#why),
      h(
        "section.judging",
        { "aria-label": t("suggestions") },
        h("div.judging-head", this.#tabs, languages, this.#discardButton(act)),
        this.#banner,
        this.#list,
        this.#readers,
        h("div.judging-foot", this.#fields.element, h("div.buttons", this.#buttons(act))),
      ),
    ];
    this.showBanner();
    this.#render();
  }

  /** Where the editor is in this sheet, for another of the same item to `resume`. */
  get place() {
    const { keyword } = this.marks.rows[this.#current] ?? { keyword: "" };
    return { keyword, scrolled: this.#article.element.scrollTop };
  }

  resume({ keyword, scrolled }) {
    this.#current = Math.max(0, this.marks.rowOf(keyword));
    this.#render();
    this.#article.element.scrollTop = scrolled;
  }

  /** Whether to show a later state of the item. New suggestions wait until the editor is at rest. */
  isOutdatedBy(later) {
    const state = ({ item, document, decision }) =>
      JSON.stringify([item.cleared, decision?.number, document.title, document.text]);
    const atRest = this.#panel === "keywords" && !this.#fields.element.matches(":focus-within");
    return state(later) !== state(this.review) || (atRest && later.edition !== this.review.edition);
  }

  showBanner() {
    fill(this.#banner, banner(this.review, this.marks));
  }

  choose(at) {
    this.showPanel("keywords");
    this.#current = Math.max(0, Math.min(at, this.marks.rows.length - 1));
    this.#render();
    this.focus();
    this.#list.children[this.#current].scrollIntoView({ block: "nearest" });
    this.#article.reveal();
  }

  move(places) {
    this.choose(this.#current + places);
  }

  focus() {
    this.#list.children[this.#current].focus({ preventScroll: true });
  }

  /** Give the current row a verdict, and go on to the next. */
  judge(verdict) {
    const { rows } = this.marks;
    if (!rows.length || this.#panel !== "keywords") return this.showPanel("keywords");
    this.#judge([rows[this.#current]], verdict);
    this.move(this.marks.rows.length < rows.length ? 0 : 1);
  }

  /** Give a row a verdict, or lift it if the row has that one. */
  toggle(at, verdict) {
    const row = this.marks.rows[at];
    if (!row) return;
    this.#judge([row], row.verdict === verdict ? null : verdict);
    this.choose(at);
  }

  rejectRest() {
    const open = this.marks.rows.filter((row) => !row.verdict);
    this.marks.judge(open, "rejected");
    speak(t("restRejected", open.length));
    this.move(0);
  }

  /** What was typed, entered or not, is not to be lost by saving. Says whether it was added. */
  async finishTyping() {
    this.#fields.category.dispatchEvent(new Event("change"));
    if (!(await this.#entering)) this.#entering = Promise.resolve(true);
    this.#enter(this.#fields.adding.value);
    return this.#entering;
  }

  startAdding() {
    const { adding } = this.#fields;
    adding.value = this.#article.selected || adding.value;
    adding.focus();
    adding.dispatchEvent(new Event("input"));
  }

  startCategory() {
    this.#fields.category.focus();
  }

  /** Show a concept in the thesaurus: the current row's, or one that it leads to. */
  browse(keyword) {
    const row = this.marks.rows[this.#current];
    const take = async (typed, instead) => {
      const found = await this.#read(typed);
      if (instead) this.marks.judge([row], "rejected");
      this.#add(found);
    };
    return row && browse(keyword ?? row.keyword, row.keyword, !this.locked && take);
  }

  undo() {
    if (this.locked || !this.marks.undo()) return false;
    speak(t("undone"));
    this.move(0);
    return true;
  }

  showPanel(name = this.#panel === "keywords" ? "readers" : "keywords") {
    if (name === this.#panel) return;
    const { document } = this.review;
    const readers = name === "readers";
    this.#panel = name;
    this.#tabs.press(name);
    [this.#list.hidden, this.#why.hidden, this.#readers.hidden] = [readers, readers, !readers];
    this.#article.showComments();
    if (!readers) return this.move(0);
    this.#article.mark([]);
    const options = {
      hasComments: document.comments.length > 0,
      show: (interest) => this.#article.markInterest(interest),
      add: !this.locked && ((interest) => this.#add([interest])),
    };
    const render = (found) => readersPanel(found, options);
    load(this.#readers, () => model.post("/interests", document), render);
    set(this.#readers, { tabindex: -1 }).focus({ preventScroll: true });
  }

  /** The server tells the keywords in what was typed, and their places. The keys go on meanwhile. */
  #enter(typed) {
    const { adding } = this.#fields;
    const write = (text) => {
      adding.value = text;
      this.marks.type(text);
    };
    const giveBack = (error) => {
      write([typed, adding.value].filter(Boolean).join("; "));
      complain(error);
      return false;
    };
    write("");
    this.move(0);
    if (!typed.trim()) return;
    this.#entering = Promise.all([this.#read(typed), this.#entering]).then(([found]) => {
      this.#add(found);
      return true;
    }, giveBack);
  }

  async #read(typed) {
    const found = await model.get(`/queue/items/${this.item.number}/keywords`, { typed });
    await lookUp(found.map((each) => each.keyword));
    return found;
  }

  async #translate(code) {
    chooseLabelLanguage(code);
    await lookUp(this.marks.rows.map((row) => row.keyword));
    this.move(0);
  }

  #add(keywords) {
    if (!keywords.length) return;
    this.#judge(keywords, "accepted");
    if (this.#fields.element.matches(":focus-within")) this.#render({ keepTyping: true });
    else this.choose(this.marks.rowOf(keywords.at(-1).keyword));
  }

  #judge(rows, verdict) {
    this.marks.judge(rows, verdict);
    speak(told(this.marks.rows[this.marks.rowOf(rows[0].keyword)] ?? { keyword: t("removed") }));
  }

  #render({ keepTyping } = {}) {
    const { rows, category } = this.marks;
    const row = (each, at) =>
      keywordRow(each, at, {
        current: at === this.#current,
        locked: this.locked,
        choose: (at) => this.choose(at),
        toggle: (at, verdict) => this.toggle(at, verdict),
      });
    const none = () =>
      h("li", { tabindex: -1 }, empty("tag", t("noSuggestions"), t("noSuggestionsHint")));
    const scrolled = this.#list.scrollTop;
    fill(this.#list, rows.length ? rows.map(row) : none()).scrollTop = scrolled;
    fill(
      this.#why,
      reasons(rows[this.#current], (keyword) => this.browse(keyword)),
    );
    if (this.#panel === "keywords") this.#article.mark(rows, this.#current);
    if (!keepTyping) this.#fields.category.value = category;
  }

  #buttons(act) {
    const does = (name, content, kind) => button(content, () => act(name), kind);
    const next = does("next", [t(this.locked ? "next" : "skip"), key("N")]);
    if (session.read_only) return next;
    if (this.item.cleared) return [next, does("restore", [icon("undo"), t("restore")], ".grow")];
    if (this.marks.setAside) {
      return [does("yield", t("keepTheirs"), ".grow"), does("again", t("applyMine"), ".grow")];
    }
    if (this.locked) return [next, does("again", [t("reopen"), key("E")], ".grow")];
    return [
      iconButton("undo", t("undo"), () => act("undo")),
      this.item.reviewed ? does("cancel", t("cancel")) : next,
      does("save", [t(this.item.reviewed ? "save" : "saveAndNext"), key("↵")], ".primary.grow"),
    ];
  }

  #discardButton(act) {
    if (this.item.reviewed) return h("span.tag.accepted", t("reviewed"));
    return !this.locked && iconButton("trash", t("discard"), () => act("discard"));
  }
}
