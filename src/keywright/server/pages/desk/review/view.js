// The review: working through the queue, one item after another.

import { model } from "../api.js";
import { fill, h, set } from "../dom.js";
import { offerDownload } from "../downloads.js";
import { chooseFiles, pasteText } from "../intake.js";
import { scratch, session } from "../session.js";
import { button } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { icon } from "../widgets/icons.js";
import { complain, notify, speak } from "../widgets/notices.js";
import { empty, failed, loading } from "../widgets/states.js";
import { t } from "../words.js";
import { Queue } from "./queue.js";
import { Sheet } from "./sheet.js";
import { listenForKeys } from "./shortcuts.js";

/** The numbers and marks of the items saved in this tab, the latest last, for undoing. */
const saved = [];

export const title = t("review");

export function show(signal) {
  const review = new Review();
  listenForKeys((name, key) => review.act(name, key), signal);
  review.start();
  return review.element;
}

class Review {
  #queue = new Queue((number) => this.#open(number));
  #stage = h("div.stage", loading());
  #drawer = button([], () => this.#showQueue(this.#drawer.ariaExpanded !== "true"), ".drawer");
  #wanted;
  #sheet = null;
  #busy = false;
  element = h("div.review", this.#drawer, this.#queue.element, this.#stage);

  async start() {
    const number = scratch.get(session.own("item"));
    try {
      await this.#queue.refresh("waiting", number ?? 0);
    } catch (error) {
      return fill(
        this.#stage,
        failed(error, () => this.start()),
      );
    }
    await this.#open(number);
  }

  /** Keys are dropped while an item is saved or fetched: they would land on one not yet seen. */
  async act(name, key) {
    const action = this.#actions(key)[name];
    if (this.#busy || !action) return;
    try {
      const work = action();
      this.#busy = work instanceof Promise;
      await work;
    } catch (error) {
      complain(error);
    }
    this.#busy = false;
  }

  #actions(key) {
    const sheet = this.#sheet;
    const changing = { undo: () => sheet?.undo() || this.#reopen(), paste: () => pasteText() };
    const looking = {
      down: () => sheet.move(1),
      up: () => sheet.move(-1),
      readers: () => sheet.showPanel(),
      next: () => this.#step(1),
      previous: () => this.#step(-1),
    };
    const judging = {
      accept: () => sheet.judge("accepted"),
      reject: () => sheet.judge("rejected"),
      toggle: () => sheet.toggle((Number(key) + 9) % 10, "accepted"),
      rejectRest: () => sheet.rejectRest(),
      add: () => sheet.startAdding(),
      category: () => sheet.startCategory(),
      save: () => this.#save(),
      discard: () => this.#discard(),
    };
    return {
      ...(!session.read_only && changing),
      ...(sheet && looking),
      ...(sheet && !sheet.locked && judging),
    };
  }

  async #open(number = this.#queue.page.items[0]?.number) {
    this.#sheet = this.#wanted = null;
    this.#queue.point(number);
    this.#showQueue(false);
    scratch.forget(session.own("item"));
    set(this.#stage, { inert: Boolean(number) });
    if (!number) return fill(this.#stage, this.#nothingToDo());
    const fetched = Promise.all([model.get(`/queue/items/${number}`), model.get("")]);
    this.#wanted = fetched;
    const answer = await fetched.catch((error) => error);
    if (this.#wanted !== fetched) return;
    set(this.#stage, { inert: false });
    if (answer.status === 404) return this.start();
    if (answer instanceof Error)
      return fill(
        this.#stage,
        failed(answer, () => this.#open(number)),
      );
    const [review, { categories }] = answer;
    scratch.set(session.own("item"), number);
    this.#sheet = new Sheet(review, categories, (name) => this.act(name));
    fill(this.#stage, this.#sheet.elements);
    this.#sheet.focus();
    this.element.parentElement?.scrollTo(0, 0);
    speak(review.item.caption);
  }

  async #step(places) {
    await this.#queue.refresh();
    await this.#open(this.#queue.beside(places));
  }

  async #save() {
    const { item, marks } = this.#sheet;
    this.#sheet.finishTyping();
    if (marks.isBlank) return notify(t("nothingMarked"));
    const { verdict } = marks;
    await model.decide(`/queue/items/${item.number}/review`, verdict);
    marks.forget();
    saved.push({ item, marks });
    notify(t("saved", verdict.keywords.length, verdict.rejected.length), {
      [t("undo")]: () => this.#undoSave(),
    });
    await this.#leave(item);
  }

  /** Go on to the item that followed one which has just left the waiting list. */
  async #leave(item) {
    const following = this.#queue.beside(1);
    this.#sheet = null;
    scratch.forget(session.own("item"));
    try {
      await this.#queue.refresh("waiting", following ?? 0);
    } catch (error) {
      return fill(
        this.#stage,
        failed(error, () => this.start()),
      );
    }
    const stillWaits = this.#queue.page.items.some(({ number }) => number === following);
    await this.#open(stillWaits && following !== item.number ? following : undefined);
  }

  /** Take back the review of the item in hand if it has one, and otherwise the last one saved. */
  #reopen() {
    return this.#sheet?.item.reviewed ? this.#takeBack(this.#sheet) : this.#undoSave();
  }

  async #undoSave() {
    if (saved.length) await this.#takeBack(saved.at(-1)).catch(complain);
    else notify(t("nothingToUndo"));
  }

  async #takeBack({ item, marks }) {
    await model.post(`/queue/items/${item.number}/reopen`);
    const at = saved.findIndex((each) => each.item.number === item.number);
    if (at >= 0) saved.splice(at, 1);
    marks.keep();
    notify(t("reopened"));
    await this.#queue.refresh("waiting", item.number);
    await this.#open(item.number);
  }

  #discard() {
    const { item, marks } = this.#sheet;
    ask(t("discard"), h("p", t("discarding", item.caption)), t("remove"), async () => {
      await model.delete(`/queue/items/${item.number}`);
      marks.forget();
      this.#leave(item);
    });
  }

  #showQueue(shown) {
    set(this.#drawer, { "aria-expanded": shown });
    fill(
      this.#drawer,
      icon("list"),
      t("queue"),
      h("span.hint", t("waitingCount", this.#queue.page.waiting)),
    );
  }

  #nothingToDo() {
    const { page, state } = this.#queue;
    if (state === "reviewed") return empty("list", t("no_reviewed"));
    const adding = !session.read_only && [
      button(t("pasteText"), pasteText, page.reviewed ? "" : ".primary"),
      button(t("chooseFiles"), chooseFiles),
    ];
    const download = button(t("downloadResults"), () => offerDownload(page), ".primary");
    return h(
      "div.welcome",
      page.reviewed
        ? empty("accept", t("allDone"), t("allDoneHint", page.reviewed), download, adding)
        : [empty("upload", t("welcome"), t("welcomeHint"), adding), h("p.hint", t("formats"))],
    );
  }
}
