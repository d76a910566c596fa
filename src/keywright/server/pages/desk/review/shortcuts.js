// The keys of the review, and the card that lists them.

import { h, isTyping } from "../dom.js";
import { preferences } from "../session.js";
import { tell } from "../widgets/dialogs.js";
import { t } from "../words.js";

const KEYS = {
  down: ["ArrowDown", "j"],
  up: ["ArrowUp", "k"],
  accept: ["a"],
  reject: ["x"],
  toggle: [..."1234567890"],
  rejectRest: ["X"],
  add: ["/", "+"],
  browse: ["b"],
  category: ["c"],
  save: ["Enter"],
  next: ["n"],
  previous: ["p"],
  undo: ["u"],
  again: ["e"],
  search: ["f"],
  readers: ["r"],
  paste: ["t"],
  help: ["?"],
};
const SHOWN = {
  down: ["↓", "J"],
  up: ["↑", "K"],
  toggle: ["1", "…", "0"],
  rejectRest: ["Shift X"],
};
const ACTIONS = new Map(
  Object.entries(KEYS).flatMap(([name, keys]) => keys.map((key) => [key, name])),
);

/** Calls `act(name, key)` for each shortcut that is pressed, until the signal aborts. */
export function listenForKeys(act, signal) {
  const onkeydown = (event) => {
    const name = actionOf(event);
    if (!name) return;
    event.preventDefault();
    if (name === "help") showShortcuts();
    else if (!event.repeat || ["up", "down"].includes(name)) act(name, event.key);
  };
  addEventListener("keydown", onkeydown, { signal });
}

function actionOf(event) {
  const { key, target } = event;
  if (isTyping(event) || event.altKey || event.defaultPrevented) return null;
  if (event.ctrlKey || event.metaKey) return key === "z" ? "undo" : null;
  if (key === "Enter" && target.closest("button, a")) return null;
  if (key.startsWith("Arrow") && target.closest("article, .readers")) return null;
  if (key.length > 1) return ACTIONS.get(key);
  // Shift decides the case, so that Caps Lock cannot turn one rejection into ten.
  const typed = event.shiftKey ? key.toUpperCase() : key.toLowerCase();
  return preferences.get("letter keys", true) ? ACTIONS.get(typed) : null;
}

export function showShortcuts() {
  const named = (name) =>
    SHOWN[name] ?? KEYS[name].map((key) => key.replace(/^./, (c) => c.toUpperCase()));
  const entry = (name) =>
    h(
      "div",
      h("dt", t(`key_${name}`)),
      h(
        "dd",
        named(name).map((key) => (key === "…" ? key : h("kbd", key))),
      ),
    );
  const enabled = h("input", {
    type: "checkbox",
    checked: preferences.get("letter keys", true),
    onchange: () => preferences.set("letter keys", enabled.checked),
  });
  tell(t("shortcuts"), [
    h("dl.shortcuts", { tabindex: -1, autofocus: true }, Object.keys(KEYS).map(entry)),
    h("label.hint.check", enabled, t("letterKeys")),
  ]);
}
