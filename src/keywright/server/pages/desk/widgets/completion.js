// A field that offers completions. Enter takes what was typed unless an offer was arrowed to.

import { latestOnly } from "../actions.js";
import { model } from "../api.js";
import { fill, h, newId, set, written } from "../dom.js";
import { number } from "../words.js";

export const keywordCompletion = (attributes, choose) =>
  completion(attributes, choose, async (typed) =>
    typed ? model.get("/keywords/completions", { typed, limit: 8 }) : [],
  );

/** `find(typed)` gives `{label, documents}` for each offer; `choose` is told the editor's choice. */
export function completion(attributes, choose, find) {
  const list = h("ul.offers", { id: newId(), role: "listbox" });
  const latest = latestOnly();
  let offers = [];
  let active = -1;

  function show(found, at = -1) {
    [offers, active] = [found, at];
    const option = ({ label, documents }, n) =>
      h(
        "li",
        {
          id: `${list.id}-${n}`,
          role: "option",
          "aria-selected": n === at,
          onclick: () => take(label),
        },
        h("span", written(label), label),
        h("span.hint", number(documents)),
      );
    fill(list, offers.map(option)).hidden = !offers.length;
    set(input, {
      "aria-expanded": offers.length > 0,
      "aria-activedescendant": list.children[at]?.id,
    });
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  async function offer() {
    // With the server out of reach there are no offers, but typing goes on.
    await latest(find(input.value.trim()), show, () => show([]));
  }

  function close() {
    latest(Promise.resolve());
    show([]);
  }

  function take(label) {
    close();
    choose(label);
  }

  function onkeydown(event) {
    if (event.isComposing || event.keyCode === 229) return; // an input method has the keys
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && offers.length) {
      show(offers, (Math.max(active, move < 0 ? 0 : -1) + move + offers.length) % offers.length);
    } else if (event.key === "Enter" && (active >= 0 || !input.form)) {
      take(offers[active]?.label ?? input.value.trim());
    } else return;
    event.preventDefault();
  }

  const input = h("input", {
    role: "combobox",
    autocomplete: "off",
    dir: "auto",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    oninput: offer,
    onblur: close,
    onkeydown,
    ...attributes,
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => event.preventDefault()); // it may lie in a label
  show([]);
  return { element: h("div.completion", input, list), input, show };
}
