// One item under review: its text, its keywords to judge, and its readers.

import { model } from "../api.js";
import { fill, h, set } from "../dom.js";
import { session } from "../session.js";
import { completion, keywordCompletion } from "../widgets/completion.js";
import { button, iconButton, key, segmented } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { speak } from "../widgets/notices.js";
import { empty, load } from "../widgets/states.js";
import { t } from "../words.js";
import { Article } from "./article.js";
import { Marks } from "./marks.js";
import { readersPanel } from "./readers.js";
import { keywordRow, reasons, told } from "./suggestions.js";

export class Sheet {
  #current = 0;
  #panel = "keywords";
  #list = h("ol.rows", { "aria-label": t("suggestions") });
  #readers = h("div.readers", { hidden: true });
  #why = h("aside.why");
  #review;
  #article;
  #tabs;
  #adding;
  #category;

  /** `act(name)` runs what reaches beyond this item, such as `save` or `next`. */
  constructor(review, categories, act) {
    this.#review = review;
    this.item = review.item;
    this.marks = new Marks(review);
    this.locked = review.item.reviewed || session.read_only;
    this.#article = new Article(
      review.document,
      (at) => this.#panel === "keywords" && this.choose(at),
    );
    this.#article.markPlaces(this.marks.rows);
    this.#tabs = segmented({ keywords: t("keywords"), readers: t("readers") }, "keywords", (name) =>
      this.showPanel(name),
    );
    this.elements = [
      h("section.reading-pane", this.#article.element, this.#why),
      h(
        "section.judging",
        { "aria-label": t("suggestions") },
        h("div.judging-head", this.#tabs, this.#discardButton(act)),
        this.#list,
        this.#readers,
        h("div.judging-foot", this.#fields(categories), this.#buttons(act)),
      ),
    ];
    this.#render();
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
    this.#judge([rows[this.#current].keyword], verdict);
    this.move(this.marks.rows.length < rows.length ? 0 : 1);
  }

  /** Give a row a verdict, or lift it if the row has that one. */
  toggle(at, verdict) {
    const row = this.marks.rows[at];
    if (!row) return;
    this.#judge([row.keyword], row.verdict === verdict ? null : verdict);
    this.choose(at);
  }

  rejectRest() {
    const open = this.marks.rows.filter((row) => !row.verdict);
    this.marks.judge(
      open.map((row) => row.keyword),
      "rejected",
    );
    speak(t("restRejected", open.length));
    this.move(0);
  }

  add(keyword) {
    if (keyword) this.#judge([keyword], "accepted");
    this.#adding.value = "";
    this.choose(keyword ? this.marks.rowOf(keyword) : this.#current);
  }

  /** A keyword that was typed but not yet entered is not to be lost by saving. */
  finishTyping() {
    if (this.#adding.value.trim()) this.add(this.#adding.value.trim());
  }

  startAdding() {
    this.#adding.value = this.#article.selected || this.#adding.value;
    this.#adding.focus();
    this.#adding.dispatchEvent(new Event("input"));
  }

  startCategory() {
    this.#category.focus();
  }

  undo() {
    if (!this.marks.undo()) return false;
    speak(t("undone"));
    this.move(0);
    return true;
  }

  showPanel(name = this.#panel === "keywords" ? "readers" : "keywords") {
    if (name === this.#panel) return;
    const { document } = this.#review;
    this.#panel = name;
    const readers = name === "readers";
    this.#tabs.press(name);
    [this.#list.hidden, this.#why.hidden, this.#readers.hidden] = [readers, readers, !readers];
    this.#article.markPlaces(readers ? [] : this.marks.rows);
    this.#article.showComments();
    if (!readers) return this.move(0);
    const options = {
      hasComments: document.comments.length > 0,
      show: (interest) => this.#article.markInterest(interest),
      add: !this.locked && ((keyword) => this.add(keyword)),
    };
    load(
      this.#readers,
      () => model.post("/interests", document),
      (found) => readersPanel(found, options),
    );
    set(this.#readers, { tabindex: -1 }).focus({ preventScroll: true });
  }

  #judge(keywords, verdict) {
    this.marks.judge(keywords, verdict);
    speak(told(this.marks.rows[this.marks.rowOf(keywords[0])] ?? { keyword: t("removed") }));
  }

  #render() {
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
    fill(this.#why, reasons(rows[this.#current]));
    this.#article.colour(rows, this.#current);
    this.#category.value = category;
  }

  #fields(categories) {
    const named = (name) => ({
      placeholder: t(name),
      "aria-label": t(name),
      disabled: this.locked,
    });
    const offers = Object.entries(categories).map(([label, documents]) => ({ label, documents }));
    const matching = async (typed) =>
      offers.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
    const categorise = (name) => {
      this.#category.value = name;
      this.marks.categorise(name);
    };
    const chosen = (name) => {
      categorise(name);
      this.move(0);
    };
    const adding = keywordCompletion(named("addKeyword"), (keyword) => this.add(keyword));
    const category = completion(
      { ...named("category"), placeholder: t("noCategory") },
      chosen,
      matching,
    );
    this.#adding = adding.input;
    this.#category = set(category.input, {
      onchange: () => categorise(this.#category.value.trim()),
      onfocus: () => {
        this.#category.select();
        category.show(offers);
      },
    });
    const onkeydown = (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      [this.#adding.value, this.#category.value] = ["", this.marks.category];
      this.move(0);
    };
    return h(
      "div.fields",
      { onkeydown },
      h("div.with-icon", { hidden: this.locked }, icon("plus"), adding.element, key("/")),
      h(
        "div.category",
        h("span.hint", { "aria-hidden": true }, t("category")),
        category.element,
        !this.locked && key("C"),
      ),
    );
  }

  #buttons(act) {
    const next = button([t(this.locked ? "next" : "skip"), key("N")], () => act("next"));
    if (session.read_only) return h("div.buttons", next);
    if (this.item.reviewed) {
      return h(
        "div.buttons",
        next,
        button([icon("undo"), t("reopen"), key("U")], () => act("undo"), ".grow"),
      );
    }
    return h(
      "div.buttons",
      iconButton("undo", t("undo"), () => act("undo")),
      next,
      button([t("saveAndNext"), key("↵")], () => act("save"), ".primary.grow"),
    );
  }

  #discardButton(act) {
    if (this.item.reviewed) return h("span.tag.accepted", t("reviewed"));
    return !this.locked && iconButton("trash", t("discard"), () => act("discard"));
  }
}
