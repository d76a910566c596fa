// How a file was read: its columns, its first documents, and what was left out.

import { h, written } from "../dom.js";
import { chips, select } from "../widgets/controls.js";
import { t } from "../words.js";

const PARTS = "title text keywords category id url date comments rejected status".split(" ");
const EXAMPLES = 2;

/** The columns of a file's tables, each with a choice of part. `choose` is told all, by name. */
export function columnTable(tables, heading, choose) {
  const columns = new Map(
    tables.flatMap((table) => table.columns).map((each) => [each.name, each]),
  );
  if (!columns.size) return null;
  const parts = Object.fromEntries([...columns].map(([name, { part }]) => [name, part]));
  const row = ({ name, part, example }) => {
    const labels = new Map([
      ["", t("part_none")],
      ...PARTS.map((each) => [each, t(`part_${each}`)]),
    ]);
    if (!labels.has(part)) labels.set(part, t("part_other"));
    const onchange = ({ target }) => {
      parts[name] = target.value;
      choose({ ...parts });
    };
    return h(
      "tr",
      h("th", { scope: "row", ...written(name) }, name, h("div.hint", written(example), example)),
      h("td", select(labels, part, { "aria-label": t("partOf", name), onchange })),
    );
  };
  const head = h("tr", h("th", heading || t("column")), h("th", t("readAs")));
  return h("table.columns-read", h("thead", head), h("tbody", [...columns.values()].map(row)));
}

export function examples(documents) {
  const entry = ({ title, opening, keywords }) =>
    h(
      "li",
      title && h("b", written(title), title),
      h("p.hint", written(opening), opening),
      chips(keywords, ".accepted"),
    );
  return h("ul.examples", documents.slice(0, EXAMPLES).map(entry));
}

/** All that the server said it could not read, or left out. */
export function faultsOf({ skipped = 0, problems = [], left_out = [] }) {
  const untold = skipped > problems.length && t("moreSkipped", skipped - problems.length);
  return [...problems, untold, ...left_out.map(({ message }) => message)].filter(Boolean);
}

export const faultList = (faults) =>
  faults.length > 0 &&
  h(
    "ul.faults",
    faults.map((fault) => h("li", fault)),
  );
