// The desk's language, and numbers and dates in it. Each message is a pair: English, then Chinese.

import { preferences } from "./session.js";
import common from "./words/common.js";
import intake from "./words/intake.js";
import item from "./words/item.js";
import progress from "./words/progress.js";
import queue from "./words/queue.js";
import vocabulary from "./words/vocabulary.js";

const SHARED = { ...common, ...intake, ...queue, ...item, ...vocabulary, ...progress };

export const language = preferences.get(
  "language",
  navigator.language.startsWith("zh") ? "zh" : "en",
);
export const locale = language === "zh" ? "zh-CN" : "en";

/** A `t` for a view that has messages of its own. It knows the shared ones too. */
export const translator =
  (own) =>
  (name, ...values) => {
    const forms = (own[name] ?? SHARED[name])[language === "zh" ? 1 : 0].split("|");
    const shown = values.map((value) => (typeof value === "number" ? number(value) : value));
    return forms.at(values[0] === 1 ? 0 : -1).replace(/\{(\d)\}/g, (_, at) => shown[at]);
  };

/** A message with `{0}`, `{1}`… filled in. `one|many` in it follows the first value. */
export const t = translator({});

export const number = (value) => value.toLocaleString(locale);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const listed = (names) => names.join(t("comma"));
export const moment = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
