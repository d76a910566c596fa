// Accepting the sure suggestions of many items at once, after a look at them.

import { model } from "../api.js";
import { h, written } from "../dom.js";
import { whoAsks } from "../live.js";
import { preferences } from "../session.js";
import { button, chips, field, select } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { load } from "../widgets/states.js";
import { percent, t } from "../words.js";
import { drafts } from "./marks.js";

const THRESHOLDS = [0.9, 0.8, 0.7, 0.6, 0.5];
const FIRST = 50; // items to look through
const MOST = 1000;

/** `accepted(numbers)` is told the decisions that were made. */
export function offerConfident(selection, accepted) {
  const query = { ...selection, threshold: preferences.get("threshold", 0.8), limit: FIRST };
  const list = h("div");
  const leftOut = new Set();
  let shown = { items: [] };

  const chosen = () => shown.items.filter(({ item }) => !leftOut.has(item.number));
  const count = () => {
    const confirm = dialog.querySelector("button.primary");
    confirm.textContent = t("acceptItems", chosen().length);
    confirm.disabled = !chosen().length;
  };
  const entry = ({ item, keywords }) => {
    const onchange = ({ target }) => {
      leftOut[target.checked ? "delete" : "add"](item.number);
      count();
    };
    const box = h("input", { type: "checkbox", checked: !leftOut.has(item.number), onchange });
    const caption = h("span", written(item.caption), item.caption);
    return h("li", h("label.check", box, caption), chips(keywords, ".accepted"));
  };
  const render = (found) => {
    // An item that the editor has begun on is theirs to finish.
    shown = { ...found, items: found.items.filter(({ item }) => !drafts.get(item)) };
    count();
    const more = () => refresh({ limit: Math.min(MOST, 4 * query.limit) });
    return [
      shown.items.length ? h("ul.confident", shown.items.map(entry)) : h("p.hint", t("noneSure")),
      found.more && query.limit < MOST && button(t("showMore"), more, ".more"),
    ];
  };
  const refresh = (change) => {
    Object.assign(query, change);
    return load(list, () => model.get("/queue/confident", { ...query, ...whoAsks() }), render);
  };

  const onchange = ({ target }) => {
    preferences.set("threshold", Number(target.value));
    refresh({ threshold: Number(target.value) });
  };
  const levels = new Map(THRESHOLDS.map((level) => [level, t("atLeast", percent(level))]));
  const content = [
    h("p.hint", t("acceptManyHint")),
    field(t("threshold"), select(levels, query.threshold, { onchange })),
    list,
  ];
  const dialog = ask(t("acceptManyTitle"), content, "", async () => {
    const reviews = chosen().map(({ item, keywords }) => ({ number: item.number, keywords }));
    const made = await model.decide("/queue/reviews", reviews, { revision: shown.revision });
    if (!made.length) throw new Error(t("allOvertaken"));
    accepted(made.map((decision) => decision.number));
  });
  dialog.classList.add("roomy");
  count();
  refresh();
}
