// The review: working through the queue, one item after another.

import { latestOnly, once } from "../actions.js";
import { model } from "../api.js";
import { fill, h, set } from "../dom.js";
import { pasteText } from "../intake/texts.js";
import { sitAt, whoAsks } from "../live.js";
import { scratch, session } from "../session.js";
import { busy, button } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { icon } from "../widgets/icons.js";
import { notify, speak } from "../widgets/notices.js";
import { failed, loading } from "../widgets/states.js";
import { t } from "../words.js";
import { lookUp } from "./concepts.js";
import { lastDeed, remember, undoDeed } from "./deeds.js";
import { idle } from "./idle.js";
import { drafts, Marks } from "./marks.js";
import { Queue } from "./queue.js";
import { Sheet } from "./sheet.js";
import { listenForKeys } from "./shortcuts.js";

const GLANCE = 400; // milliseconds after a save in which nobody has read the next item

export const title = t("review");

export function show(signal) {
  const review = new Review(signal);
  listenForKeys(review.act, signal);
  addEventListener("modelchange", () => review.catchUp(), { signal });
  addEventListener("arrival", ({ detail }) => review.receive(detail), { signal });
  signal.addEventListener("abort", () => sitAt());
  review.open(scratch.get(session.own("item")));
  return review.element;
}

class Review {
  #queue = new Queue({
    open: (...what) => this.open(...what),
    did: (deed, message) => this.#did(deed, message),
    listed: () => this.#showDrawer(),
  });
  #stage = h("div.stage", loading());
  #drawer = button([], () => this.#showDrawer(this.#drawer.ariaExpanded !== "true"), ".drawer");
  #latest = latestOnly();
  #signal;
  #sheet = null;
  #idle = null; // what the stage shows while it has no item
  #savedAt = -Infinity;
  element = h("div.review", this.#drawer, this.#queue.element, this.#stage);

  constructor(signal) {
    this.#signal = signal;
  }

  /** Keys are dropped while an item is saved or fetched: they would land on one not yet seen. */
  act = once((name, key) => this.#actions(key)[name]?.());

  /** Open an item; with no number, the next that no colleague has open, `after` one if given. */
  open(number, step = {}, manner = {}) {
    if (this.#signal.aborted) return;
    this.#sheet = this.#idle = null;
    set(this.#stage, { inert: true });
    const fail = (error) => {
      if (error.status === 404 && number) return this.open();
      const retry = () => this.open(number, step);
      fill(set(this.#stage, { inert: false }), failed(error, retry));
    };
    return this.#latest(this.#fetch(number, step), (found) => this.#present(found, manner), fail);
  }

  /** New items are opened, unless the editor is in the middle of another and did not ask. */
  async receive({ number, asked }) {
    if (this.#sheet?.marks.isBegun && !asked) return this.#queue.refresh();
    this.#queue.reset();
    await this.open(number);
  }

  /** Show what has changed elsewhere, but take nothing from under the editor's hands. */
  async catchUp() {
    const quietly = () => {};
    const sheet = this.#sheet;
    await this.#queue.refresh().catch(quietly);
    if (this.#stage.inert || sheet !== this.#sheet) return;
    if (!sheet && !this.#idle) return;
    sheet?.showBanner();
    const fresh = sheet ? this.#fetchItem(sheet.item.number) : this.#fetch();
    const use = (found) => {
      if (this.#stage.inert || sheet !== this.#sheet) return;
      if (!sheet || sheet.isOutdatedBy(found.review)) this.#present(found, { unasked: true });
    };
    const fail = (error) => error.status === 404 && sheet === this.#sheet && this.#lost();
    await this.#latest(fresh, use, fail);
  }

  #actions(key) {
    const sheet = this.#sheet;
    const changing = {
      undo: () => sheet?.undo() || this.#undo(lastDeed(sheet?.item.reviewed && sheet.item)),
      paste: () => pasteText(),
      again: () => sheet?.locked && !sheet.item.cleared && this.#again(true),
      cancel: () => this.#again(false),
      yield: () => this.#yield(),
      restore: () => this.#restore(),
    };
    const looking = {
      down: () => sheet.move(1),
      up: () => sheet.move(-1),
      readers: () => sheet.showPanel(),
      browse: () => sheet.browse(),
      next: () => this.#step(false),
      previous: () => this.#step(true),
    };
    const judging = {
      accept: () => sheet.judge("accepted"),
      reject: () => sheet.judge("rejected"),
      toggle: () => sheet.toggle((Number(key) + 9) % 10, "accepted"),
      rejectRest: () => sheet.rejectRest(),
      add: () => sheet.startAdding(),
      category: () => sheet.startCategory(),
      save: () => this.#save(sheet),
      discard: () => this.#discard(sheet),
    };
    return {
      search: () => this.#queue.startSearching(),
      ...(!session.read_only && changing),
      ...(sheet && looking),
      ...(sheet && !sheet.locked && judging),
    };
  }

  async #fetch(wanted, step) {
    const query = { ...this.#queue.selection, ...whoAsks(), ...step };
    const number = wanted ?? (await model.post("/queue/next", undefined, query)).number;
    const [found] = await Promise.all([this.#fetchItem(number), this.#queue.point(number)]);
    return found;
  }

  async #fetchItem(number) {
    const asked = [number && model.get(`/queue/items/${number}`), model.get("")];
    const [review, figures] = await Promise.all(asked);
    if (review) await lookUp(new Marks(review).rows.map((row) => row.keyword));
    return { review, figures };
  }

  /** The editor did not ask for it if it is `unasked`, and is choosing from the queue if `listing`. */
  #present({ review, figures }, { unasked, listing } = {}) {
    if (this.#signal.aborted) return;
    const earlier = this.#sheet;
    const hadFocus =
      document.activeElement === document.body || this.#stage.matches(":focus-within");
    set(this.#stage, { inert: false });
    if (!unasked && !listing) this.#showDrawer(false);
    if (!unasked || review?.item.number !== earlier?.item.number) sitAt(review?.item.number);
    scratch.set(session.own("item"), review?.item.number ?? null);
    if (!review) return this.#showIdle(figures);
    this.#idle = null;
    this.#sheet = new Sheet(review, figures.categories, this.act);
    const place = earlier?.place;
    fill(this.#stage, this.#sheet.elements);
    if (place) this.#sheet.resume(place);
    else this.element.parentElement?.scrollTo(0, 0);
    const isBusyElsewhere = unasked ? !hadFocus : this.#queue.isSearching;
    if (!isBusyElsewhere) this.#sheet.focus();
    if (!earlier) speak(review.item.caption);
  }

  #showIdle(figures) {
    const { page, selection } = this.#queue;
    const shown = JSON.stringify([{ ...page, revision: 0 }, figures.tagged]);
    if (shown !== this.#idle) fill(this.#stage, idle(page, selection, figures, this.#signal));
    this.#idle = shown;
  }

  async #step(backwards) {
    const { number } = this.#sheet.item;
    const query = { ...this.#queue.selection, ...whoAsks(), after: number, backwards };
    const next = await model.post("/queue/next", undefined, query);
    await this.open(next.number ?? undefined);
  }

  async #save(sheet) {
    const { item, marks, review } = sheet;
    const unread = !marks.isBegun && performance.now() - this.#savedAt < GLANCE;
    if (unread) return;
    const decision = await this.#holdingStill(async () => {
      if (!(await sheet.finishTyping())) return;
      if (marks.isBlank) return notify(t("nothingMarked"));
      const path = `/queue/items/${item.number}/review`;
      return model.decide(path, marks.verdict, { revision: review.revision });
    }).catch((error) => this.#refused(sheet, error));
    if (!decision) return;
    const { keywords, rejected } = marks.verdict;
    drafts.forget(item);
    const deed = { decisions: [decision.number], item, draft: marks.draft };
    this.#did(deed, t("saved", keywords.length, rejected.length));
    if (sheet !== this.#sheet) return;
    await (item.reviewed ? this.open(item.number) : this.open(undefined, { after: item.number }));
    this.#savedAt = performance.now();
  }

  /** No mark can be made meanwhile, since it would be missing from what is being saved. */
  async #holdingStill(work) {
    const sheet = this.#sheet;
    set(this.#stage, { inert: true });
    try {
      return await busy(this.#stage, work());
    } finally {
      if (sheet === this.#sheet) {
        set(this.#stage, { inert: false });
        sheet.focus();
      }
    }
  }

  async #refused(sheet, error) {
    if (sheet !== this.#sheet || ![404, 409].includes(error.status)) throw error;
    if (error.status === 404) return this.#lost();
    await this.open(sheet.item.number);
    notify(t(this.#sheet?.marks.setAside ? "notSaved" : "notSavedChanged"));
  }

  async #lost() {
    notify(t("itemGone"));
    await this.open();
  }

  #did(deed, message) {
    remember(deed);
    notify(message, { [t("undo")]: () => this.#undo(deed) });
  }

  async #undo(deed) {
    if (!deed) return notify(t("nothingToUndo"));
    await undoDeed(deed);
    notify(deed.item ? t("reopened", deed.item.caption) : t("undone"));
    if (deed.item) this.#queue.turnTo(deed.item.reviewed ? "reviewed" : "waiting");
    await this.open(deed.item?.number ?? this.#sheet?.item.number);
  }

  /** Begin or give up another review of a reviewed item. The saved one stands all the while. */
  #again(begin) {
    const { marks, item, review, categories } = this.#sheet;
    if (begin) marks.reopen();
    else drafts.forget(item);
    this.#present({ review, figures: { categories } });
  }

  /** Drop the marks that a colleague's review has overtaken, and go on. */
  #yield() {
    drafts.forget(this.#sheet.item);
    return this.#step(false);
  }

  async #restore() {
    const { number, reviewed } = this.#sheet.item;
    await model.post("/queue/restore", undefined, { number });
    this.#queue.turnTo(reviewed ? "reviewed" : "waiting");
    await this.open(number);
  }

  #discard({ item }) {
    ask(t("discard"), h("p", t("discarding", item.caption)), t("remove"), async () => {
      const query = { ...this.#queue.selection, ...whoAsks(), after: item.number };
      const next = await model.post("/queue/next", undefined, query);
      await model.delete(`/queue/items/${item.number}`);
      drafts.forget(item);
      this.open(next.number ?? undefined);
    });
  }

  #showDrawer(shown = this.#drawer.ariaExpanded === "true") {
    const waiting = h("span.hint", t("waitingCount", this.#queue.page.waiting));
    fill(set(this.#drawer, { "aria-expanded": shown }), icon("list"), t("queue"), waiting);
  }
}
