// The list of waiting, reviewed or cleared items, with its search and its filter.

import { latestOnly, once } from "../actions.js";
import { model } from "../api.js";
import { h, written } from "../dom.js";
import { offerDownload } from "../downloads.js";
import { pasteText } from "../intake/texts.js";
import { news } from "../live.js";
import { preferences, scratch, session } from "../session.js";
import { button, iconButton, searchField, segmented, select } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { icon } from "../widgets/icons.js";
import { refill } from "../widgets/states.js";
import { number, percent, t } from "../words.js";
import { offerConfident } from "./confident.js";

const PAGE = 100;
const EVERYTHING = { state: "waiting", search: "" };
const ANY_SOURCE = "/"; // no file has this name

export class Queue {
  page = { waiting: 0, reviewed: 0, cleared: 0, matching: 0, offset: 0, items: [], sources: {} };
  #chosen = scratch.get(session.own("selection"), EVERYTHING); // {state, search, source}
  #order = preferences.get("order", "arrival");
  #window = { offset: 0, limit: PAGE };
  #current;
  #review;
  #latest = latestOnly();
  #search = searchField(
    t("searchQueue"),
    (search) => this.#choose({ search }),
    this.#chosen.search,
  );
  #tabs = h("div.queue-head");
  #choices = h("div.choices");
  #list = h("ol");
  #foot = h("div.queue-foot");
  element = h(
    "section.queue",
    { "aria-label": t("queue") },
    this.#tabs,
    h("div.queue-filters", this.#search.element, this.#choices),
    this.#list,
    this.#foot,
  );

  /**
   * `review.open(number)` is told which item the editor wants, or nothing for the first in line,
   * `review.did(deed, message)` of what can be undone, and `review.listed()` of each new page.
   */
  constructor(review) {
    this.#review = review;
  }

  /** Which items are listed and in what order, as the server takes it. */
  get selection() {
    const orders = { waiting: this.#order, reviewed: "last_reviewed", cleared: "arrival" };
    return { ...this.#chosen, order: orders[this.#chosen.state] };
  }

  get isSearching() {
    return document.activeElement === this.#search.input;
  }

  startSearching() {
    this.#search.input.focus();
  }

  /** List the waiting items from now on, with no search and no filter. */
  reset() {
    this.#search.input.value = "";
    this.#select({ ...EVERYTHING, source: undefined });
  }

  /** List the items in this state from now on. */
  turnTo(state) {
    if (state !== this.#chosen.state) this.#select({ state });
  }

  /** Fetch the same stretch of the list again, or a stretch `around` an item. */
  refresh(around = 0) {
    const fail = (error) => Promise.reject(error);
    const asked = model.get("/queue", { ...this.selection, ...this.#window, around });
    return this.#latest(asked, (page) => this.#show(page), fail);
  }

  /** Mark the item in hand. A long queue is listed only around it. */
  async point(number) {
    const isListed = this.page.items.some((item) => item.number === number);
    const isNew = number !== this.#current;
    this.#current = number;
    if (!isListed) this.#window = { offset: 0, limit: PAGE };
    await this.refresh(isListed ? 0 : (number ?? 0));
    if (isNew)
      this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  #select(change) {
    this.#chosen = JSON.parse(JSON.stringify({ ...this.#chosen, ...change }));
    this.#window = { offset: 0, limit: PAGE };
    this.page = { ...this.page, items: [] };
    scratch.set(session.own("selection"), this.#chosen);
  }

  /** In a drawer the list stays open, for the editor to pick from. */
  #choose(change) {
    this.#select(change);
    this.#current = undefined;
    return this.#review.open(undefined, {}, { listing: true });
  }

  #show(page) {
    this.page = page;
    this.#window.offset = page.offset;
    this.#showList();
    const { state } = this.#chosen;
    // Drawing a list of choices anew would close it under the editor's hand.
    const drawn = JSON.stringify([this.selection, Object.keys(page.sources), page.waiting > 1]);
    if (drawn !== this.#choices.drawn) refill(this.#choices, this.#orders(), this.#sources());
    this.#choices.drawn = drawn;
    const counted = (name) => [t(name), h("span.count", number(page[name]))];
    const states = { waiting: counted("waiting"), reviewed: counted("reviewed") };
    refill(
      this.#tabs,
      this.#mainButtons(),
      segmented(states, state, (name) => this.#choose({ state: name })),
    );
    refill(this.#foot, this.#footButtons());
    this.#review.listed();
  }

  /** Whatever comes or goes above it, the first entry in sight stays where it is. */
  #showList() {
    const { items, offset, matching } = this.page;
    const top = (entry) => entry.getBoundingClientRect().top;
    const stays = (entry) => items.some((item) => item.number === entry.number);
    const anchor = [...this.#list.children].find((li) => stays(li) && top(li) >= top(this.#list));
    const was = anchor && this.#list.scrollTop > 0 && top(anchor);
    const more = (label, before) =>
      h(
        "li",
        button(t(label), () => this.#extend(before), ".more"),
      );
    const none = this.#chosen.search ? "noItemMatches" : `no_${this.#chosen.state}`;
    refill(
      this.#list,
      offset > 0 && more("showEarlier", Math.min(offset, PAGE)),
      items.map((item) => Object.assign(this.#entry(item), { number: item.number })),
      offset + items.length < matching && more("showMore", 0),
      !matching && h("li.hint.none", t(none)),
    );
    const kept = [...this.#list.children].find((entry) => entry.number === anchor?.number);
    if (was) this.#list.scrollTop += top(kept) - was;
  }

  #extend(before) {
    const { offset, limit } = this.#window;
    this.#window = { offset: offset - before, limit: limit + (before || PAGE) };
    return this.refresh();
  }

  #entry({ number, caption, source, chapter, certainty, reviewed }) {
    const seat = news.colleagues.find(({ item }) => item === number);
    const origin = [source || t("pasted"), chapter].filter(Boolean).join(" › ");
    const content = [
      h("span.caption", written(caption), caption || t("untitled")),
      h(
        "span.hint",
        { title: origin },
        seat && h("span.tag.busy", { title: t("openElsewhere") }, seat.editor || t("aColleague")),
        origin,
      ),
      reviewed
        ? icon("accept")
        : h("span.dial", { title: t("certainty", percent(certainty)), "--share": certainty }),
    ];
    const current = { "aria-current": number === this.#current };
    return h(
      "li",
      button(content, () => this.#review.open(number), "", current),
    );
  }

  #orders() {
    if (this.#chosen.state === "cleared") return h("h3", t("clearedItems"));
    if (this.#chosen.state !== "waiting" || this.page.waiting < 2) return null;
    const onchange = once(async ({ target }) => {
      this.#order = target.value;
      preferences.set("order", this.#order);
      if (this.#order === "uncertainty" && !session.read_only) {
        await model.post("/queue/rank", undefined, { wait: false });
      }
      await this.#choose({});
    });
    const orders = { arrival: t("byArrival"), uncertainty: t("byUncertainty") };
    return select(orders, this.#order, { "aria-label": t("order"), onchange });
  }

  #sources() {
    const { source } = this.#chosen;
    const names = new Set(Object.keys(this.page.sources));
    if (source !== undefined) names.add(source);
    else if (names.size < 2) return null;
    const onchange = ({ target: { value } }) =>
      this.#choose({ source: value === ANY_SOURCE ? undefined : value });
    const labels = [...names].map((name) => [name, name || t("pasted")]);
    const choices = new Map([[ANY_SOURCE, t("anySource")], ...labels]);
    return select(choices, source ?? ANY_SOURCE, { "aria-label": t("source"), onchange });
  }

  #mainButtons() {
    if (session.read_only) return null;
    const accepted = (decisions) => {
      this.#review.did({ decisions }, t("acceptedMany", decisions.length));
      return this.#review.open();
    };
    const many = () => offerConfident(this.selection, accepted);
    return h(
      "div.buttons",
      button([icon("plus"), t("addTexts")], pasteText, ".grow"),
      this.#chosen.state === "waiting" &&
        this.page.matching > 1 &&
        button(t("acceptMany"), many, ".grow", { title: t("acceptManyTitle") }),
    );
  }

  #footButtons() {
    const { waiting, reviewed, cleared, matching } = this.page;
    const { state } = this.#chosen;
    const able = { disabled: session.read_only || !matching };
    if (state === "cleared") {
      return [
        button([icon("undo"), t("restoreAll", matching)], () => this.#restore(), ".quiet", able),
        iconButton("trash", t("clear_cleared"), () => this.#clear(), "", able),
      ];
    }
    const download = () => offerDownload(this.page);
    return [
      button([icon("download"), t("download")], download, ".quiet", {
        disabled: !waiting && !reviewed,
      }),
      cleared > 0 &&
        button(t("clearedCount", cleared), () => this.#choose({ state: "cleared" }), ".quiet"),
      iconButton("trash", t(`clear_${state}`), () => this.#clear(), "", able),
    ];
  }

  /** Only the items that were counted when the question was put, whatever has come in since. */
  #clear() {
    const { state } = this.#chosen;
    const shown = { ...this.#chosen, revision: this.page.revision };
    const question = h("p", t(`clearing_${state}`, this.page.matching));
    const erasing = state === "cleared";
    ask(t(`clear_${state}`), question, t(erasing ? "erase" : "clear"), async () => {
      if (erasing) await model.delete("/queue", shown);
      else {
        const { items, revision } = await model.post("/queue/clear", undefined, shown);
        this.#review.did({ clearing: revision }, t("didClear", items));
      }
      this.reset();
      this.#choose({});
    });
  }

  async #restore() {
    await model.post("/queue/restore", undefined, this.#chosen);
    await this.#choose({ state: "waiting" });
  }
}
