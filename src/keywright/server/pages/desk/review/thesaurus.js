// A concept's broader, narrower and related concepts, and stepping from one to another.

import { addStyle, h, written } from "../dom.js";
import { button, key, select } from "../widgets/controls.js";
import { tell } from "../widgets/dialogs.js";
import { listed, locale, translator } from "../words.js";
import { entryOf, labelLanguage, labelOf, languages, lookUp } from "./concepts.js";

addStyle(import.meta.resolve("../style/thesaurus.css"));

const t = translator({
  broader: ["Broader", "上位词"],
  narrower: ["Narrower", "下位词"],
  related: ["Related", "相关词"],
  synonyms: ["Also called", "又称"],
  moreLinks: ["{0} more", "另有 {0} 个"],
  inThesaurus: ["In the thesaurus", "在叙词表中查看"],
  addConcept: ["Add", "添加"],
  useInstead: ["Use instead of “{0}”", "用它替换“{0}”"],
  unassignable: ["This one cannot be given to a document.", "这个概念不能用于标引。"],
  labelLanguage: ["Language of the keywords", "关键词的语言"],
  ownLabels: ["As trained", "训练时的语言"],
});

const LINKS = ["broader", "narrower", "related"];
const GLANCE = 2; // links of each kind that stand beside the reasons

const step = (link, open) =>
  button(link.label, () => open(link.keyword), link.assignable ? ".step" : ".step.grouping", {
    ...written(link.label),
  });

/** The nearest concepts of a keyword in one strip. `open(keyword)` shows one in full. */
export function neighbours(keyword, open) {
  const entry = entryOf(keyword);
  if (!entry) return null;
  const kind = (name) => {
    const more = entry[name].length - GLANCE;
    return [
      h("span.hint", t(name)),
      entry[name].slice(0, GLANCE).map((link) => step(link, open)),
      more > 0 && button(t("moreLinks", more), () => open(keyword), ".link"),
    ];
  };
  return h(
    "div.neighbours",
    button([t("inThesaurus"), key("B")], () => open(keyword), ".step.whole"),
    LINKS.filter((name) => entry[name].length).map(kind),
  );
}

/** Show a concept. `take(keyword, instead)`, if given, adds it, or puts it in the place of `from`. */
export async function browse(keyword, from, take, earlier = null) {
  await lookUp([keyword]);
  const entry = entryOf(keyword);
  if (!entry || earlier?.open === false) return;
  const open = (next) => browse(next, from, take, dialog);
  const taking = (instead) => () => {
    dialog.close();
    return take(entry.keyword, instead);
  };
  const links = (name) =>
    h(
      "section",
      h("h3", t(name)),
      h(
        "div.chips",
        entry[name].map((link) => step(link, open)),
      ),
    );
  const buttons = h(
    "div.buttons",
    entry.keyword !== from && button(t("useInstead", labelOf(from)), taking(true)),
    button(t("addConcept"), taking(false), ".primary"),
  );
  earlier?.close();
  const dialog = tell(entry.label, [
    h("p.hint", [entry.notation, entry.uri].filter(Boolean).join(" · ")),
    entry.definition && h("p", written(entry.definition), entry.definition),
    entry.synonyms.length > 0 && h("section", h("h3", t("synonyms")), listed(entry.synonyms)),
    LINKS.filter((name) => entry[name].length).map(links),
    entry.assignable ? take && buttons : h("p.hint", t("unassignable")),
  ]);
  dialog.classList.add("concept");
}

function nameOf(code) {
  try {
    return new Intl.DisplayNames(locale, { type: "language" }).of(code);
  } catch {
    return code; // a vocabulary's tags need not be well formed
  }
}

/** For a vocabulary in several languages, the choice of the one that is shown. */
export function languageChoice(choose) {
  if (languages().length < 2) return null;
  const names = new Map([["", t("ownLabels")], ...languages().map((code) => [code, nameOf(code)])]);
  return select(names, labelLanguage(), {
    class: "label-language",
    "aria-label": t("labelLanguage"),
    title: t("labelLanguage"),
    onchange: ({ target }) => choose(target.value),
  });
}
