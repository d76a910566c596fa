// The fields below an item's keywords: one for adding keywords, and one for the category.

import { h, isComposing, set } from "../dom.js";
import { completion, keywordCompletion } from "../widgets/completion.js";
import { key } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";
import { keyOf } from "./marks.js";

/** `add(typed)` is told what was entered as keywords, and `leave()` when a field is done with. */
export function fields(marks, categories, { locked, add, leave }) {
  const named = (name) => ({ placeholder: t(name), "aria-label": t(name), disabled: locked });
  const adding = keywordCompletion({ ...named("addKeyword"), value: marks.draft.typing }, add);
  set(adding.input, { oninput: () => marks.type(adding.input.value) });

  const offers = Object.entries(categories).map(([label, documents]) => ({ label, documents }));
  const matching = async (typed) => offers.filter((o) => keyOf(o.label).includes(keyOf(typed)));
  const categorise = (typed) => {
    const known = offers.find(({ label }) => keyOf(label) === keyOf(typed));
    marks.categorise(known?.label ?? typed.trim());
    category.input.value = marks.category;
  };
  const chosen = (name) => {
    categorise(name);
    leave();
  };
  const attributes = { ...named("category"), placeholder: t("noCategory") };
  const category = completion(attributes, chosen, matching);
  set(category.input, {
    onchange: () => categorise(category.input.value),
    onfocus: () => {
      category.input.select();
      category.show(offers);
    },
  });

  const onkeydown = (event) => {
    if (event.key !== "Escape" || isComposing(event)) return;
    [adding.input.value, category.input.value] = ["", marks.category];
    marks.type("");
    leave();
  };
  const element = h(
    "div.fields",
    { onkeydown },
    h("div.with-icon", { hidden: locked }, icon("plus"), adding.element, key("/")),
    h(
      "div.category",
      h("span.hint", { "aria-hidden": true }, t("category")),
      category.element,
      !locked && key("C"),
    ),
  );
  return { element, adding: adding.input, category: category.input };
}
