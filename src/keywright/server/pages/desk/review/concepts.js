// What the imported vocabulary says of keywords, in the language that the editor has chosen.

import { model } from "../api.js";
import { preferences, session } from "../session.js";

const AT_ONCE = 40; // keywords, so that the address stays short

const entries = new Map();
let thesaurus = null;

export const languages = () => thesaurus?.languages ?? [];

/** Empty for the labels that the model itself goes by. */
export function labelLanguage() {
  const chosen = preferences.get(session.own("label language"), "");
  return languages().includes(chosen) ? chosen : "";
}

export const chooseLabelLanguage = (code) => preferences.set(session.own("label language"), code);

/** The entry of a keyword that was looked up, if it is a concept. */
export const entryOf = (keyword) => entries.get(keyword);

/** Only what is shown is translated: marks and decisions keep the model's own name. */
export const labelOf = (keyword) => entryOf(keyword)?.label ?? keyword;

export async function lookUp(keywords) {
  thesaurus ??= await model.get("/concepts/thesaurus");
  const asked = thesaurus.imported ? [...new Set(keywords)] : [];
  while (asked.length) {
    const part = asked.splice(0, AT_ONCE);
    const query = [["label_language", labelLanguage()], ...part.map((each) => ["keyword", each])];
    const found = await model.get("/concepts", query);
    for (const [at, keyword] of part.entries()) entries.set(keyword, found[at]);
  }
}
