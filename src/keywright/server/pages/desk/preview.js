// A look at documents of the archive, without leaving the work in hand.

import { model } from "./api.js";
import { h, written } from "./dom.js";
import { button, chips } from "./widgets/controls.js";
import { tell } from "./widgets/dialogs.js";
import { load } from "./widgets/states.js";
import { t } from "./words.js";

const PAGE = 30;

/** Show one document: of the archive, or with `outside` of the outside collection. */
export async function preview(id, outside = false) {
  const { title, text, keywords } = await model.get("/document", { id, outside });
  const content = [chips(keywords), h("div.prose", written(text), text)];
  tell(title || t("untitled"), content).classList.add("roomy");
}

/** List the documents that carry a keyword. */
export function showCarriers(keyword) {
  const list = h("div");
  const entry = ({ id, title }) =>
    h(
      "li",
      button(title || id, () => preview(id), ".link"),
    );
  const show = (limit) => {
    const render = (found) => [
      found.length ? h("ol.carriers", found.slice(0, limit).map(entry)) : h("p", t("noCarriers")),
      found.length > limit && button(t("showMore"), () => show(3 * limit), ".more"),
    ];
    return load(
      list,
      () => model.get("/keywords/documents", { keyword, limit: limit + 1 }),
      render,
    );
  };
  tell(t("carriers", keyword), list).classList.add("roomy");
  show(PAGE);
}
