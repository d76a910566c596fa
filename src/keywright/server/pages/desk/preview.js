// A look at a document of the archive, without leaving the item in hand.

import { once } from "./actions.js";
import { model } from "./api.js";
import { h, written } from "./dom.js";
import { tell } from "./widgets/dialogs.js";
import { t } from "./words.js";

export const preview = once(async (id) => {
  const { title, text, keywords } = await model.get("/document", { id });
  const content = [
    h(
      "div.chips",
      keywords.map((keyword) => h("span.chip", keyword)),
    ),
    h("div.prose", written(text), text),
  ];
  tell(title || t("untitled"), content).classList.add("roomy");
});
