// The list of waiting or reviewed items.

import { once } from "../actions.js";
import { model } from "../api.js";
import { h, written } from "../dom.js";
import { offerDownload } from "../downloads.js";
import { pasteText } from "../intake.js";
import { preferences, session } from "../session.js";
import { button, iconButton, segmented, select } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { icon } from "../widgets/icons.js";
import { whileBusy } from "../widgets/notices.js";
import { refill } from "../widgets/states.js";
import { number, percent, t } from "../words.js";

const PAGE = 100;

export class Queue {
  state = "waiting";
  page = { waiting: 0, reviewed: 0, offset: 0, items: [] };
  element = h("section.queue", { "aria-label": t("queue") });
  #list = h("ol");
  #limit = PAGE;
  #order = preferences.get("order", "arrival");
  #current;
  #open;

  /** `open(number)` is told which item the editor wants, or nothing for the first in line. */
  constructor(open) {
    this.#open = open;
  }

  /** A long queue is listed only around one item. */
  async refresh(state = this.state, around = this.#current ?? 0) {
    const order = state === "waiting" ? this.#order : "last_reviewed";
    this.page = await model.get("/queue", { state, order, limit: this.#limit, around });
    this.state = state;
    this.#render();
  }

  /** The number of the item so many places from the one in hand, going round at the end. */
  beside(places) {
    const { items } = this.page;
    const at = items.findIndex((item) => item.number === this.#current);
    return items.at(at < 0 ? 0 : Math.max(0, at + places) % items.length)?.number;
  }

  point(number) {
    this.#current = number;
    this.#render();
    this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  #render() {
    const { items, offset, waiting, reviewed } = this.page;
    const counted = (state) => [t(state), h("span.count", number(this.page[state]))];
    const states = { waiting: counted("waiting"), reviewed: counted("reviewed") };
    const more = (isCut) => isCut && h("li", button(t("showMore"), this.#more, ".more"));
    const scrolled = this.#list.scrollTop;
    this.#list = h(
      "ol",
      more(offset > 0),
      items.map((item) => this.#entry(item)),
      more(offset + items.length < this.page[this.state]),
    );
    refill(
      this.element,
      h(
        "div.queue-head",
        button([icon("plus"), t("addTexts")], pasteText, "", { disabled: session.read_only }),
        segmented(states, this.state, this.#change),
        this.state === "waiting" && waiting > 1 && this.#orderChoice(),
      ),
      items.length ? this.#list : h("p.hint", t(`no_${this.state}`)),
      h(
        "div.queue-foot",
        button([icon("download"), t("download")], () => offerDownload(this.page), ".quiet", {
          disabled: !waiting && !reviewed,
        }),
        iconButton("trash", t(`clear_${this.state}`), this.#clear, "", {
          disabled: session.read_only || !items.length,
        }),
      ),
    );
    this.#list.scrollTop = scrolled;
  }

  #entry({ number, caption, source, certainty, reviewed }) {
    const current = number === this.#current;
    const content = [
      h("span.caption", written(caption), caption || t("untitled")),
      h("span.hint", source || t("pasted")),
      reviewed
        ? icon("accept")
        : h("span.dial", { title: t("certainty", percent(certainty)), "--share": certainty }),
    ];
    return h(
      "li",
      button(content, () => this.#open(number), "", { "aria-current": current }),
    );
  }

  #orderChoice() {
    const onchange = once(async ({ target }) => {
      this.#order = target.value;
      preferences.set("order", this.#order);
      if (this.#order === "uncertainty" && !session.read_only) {
        await whileBusy(t("ranking"), model.post("/queue/rank"));
      }
      await this.#change(this.state);
    });
    const orders = { arrival: t("byArrival"), uncertainty: t("byUncertainty") };
    return select(orders, this.#order, { "aria-label": t("order"), onchange });
  }

  #change = once(async (state) => {
    await this.refresh(state, 0);
    this.#open();
  });

  #more = once(async () => {
    this.#limit += 2 * PAGE;
    await this.refresh();
  });

  #clear = () => {
    const { state } = this;
    ask(
      t(`clear_${state}`),
      h("p", t(`clearing_${state}`, this.page[state])),
      t("clear"),
      async () => {
        await model.delete("/queue", { state });
        await this.#change("waiting");
      },
    );
  };
}
