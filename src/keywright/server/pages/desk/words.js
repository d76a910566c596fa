// The desk's language, and numbers and dates in it.

import { preferences } from "./session.js";
import en from "./words/en.js";
import zh from "./words/zh.js";

export const language = preferences.get(
  "language",
  navigator.language.startsWith("zh") ? "zh" : "en",
);
export const locale = language === "zh" ? "zh-CN" : "en";
const words = { en, zh }[language];

export const number = (value) => value.toLocaleString(locale);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const listed = (names) => names.join(words.comma);
export const moment = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** A message with `{0}`, `{1}`… filled in. `one|many` in it follows the first value. */
export function t(name, ...values) {
  const forms = words[name].split("|");
  const shown = values.map((value) => (typeof value === "number" ? number(value) : value));
  return forms.at(values[0] === 1 ? 0 : -1).replace(/\{(\d)\}/g, (_, at) => shown[at]);
}

/** A step of a refit, which the server names in English. */
export const step = (name) => words.steps[name] ?? (language === "en" ? name : "");
