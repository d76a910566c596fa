// One keyword of the list, and the reasons for it.

import { h, written } from "../dom.js";
import { preview } from "../preview.js";
import { button, iconButton, key } from "../widgets/controls.js";
import { listed, percent, t } from "../words.js";
import { labelOf } from "./concepts.js";
import { neighbours } from "./thesaurus.js";

const isSuggested = (row) => row.score !== undefined;

function origin(row) {
  if (!isSuggested(row)) return t(row.given || "typedIn");
  const label = labelOf(row.keyword).toLowerCase();
  const words = row.why.words.filter((word) => word.toLowerCase() !== label);
  const telling = listed(words.slice(0, 3));
  if (!row.spans.length && !row.known) return t("inTitle");
  if (!row.spans.length) return telling ? t("impliedBy", telling) : t("notInText");
  return [t("timesInText", row.spans.length), telling].filter(Boolean).join(" · ");
}

/** How a row is read out. */
export function told(row) {
  const confidence = isSuggested(row) && t("confidence", percent(row.score));
  const parts = [
    labelOf(row.keyword),
    confidence,
    row.known === false && t("isNew"),
    row.verdict && t(row.verdict),
  ];
  return listed(parts.filter(Boolean));
}

export const confidence = (score) =>
  h(
    "span.confidence",
    { title: t("confidence", percent(score)), "--share": score },
    percent(score),
  );

export function keywordRow(row, at, { current, locked, choose, toggle }) {
  const label = labelOf(row.keyword);
  const verdictButton = (verb, verdict) =>
    iconButton(verb, `${t(verb)} ${label}`, () => toggle(at, verdict), `.${verb}`, {
      "aria-pressed": row.verdict === verdict,
      tabindex: current ? null : -1,
      disabled: locked,
    });
  return h(
    "li.row",
    {
      tabindex: current ? 0 : -1,
      "aria-label": told(row),
      "aria-current": current,
      "data-verdict": row.verdict,
      onclick: (event) => event.target.closest("button") || choose(at),
    },
    at < 10 ? key(String((at + 1) % 10)) : h("span"),
    h(
      "div.about",
      h("span.label", written(label), label),
      row.known === false && h("span.tag.new", { title: t("isNewHint") }, t("isNew")),
      h("div.hint", origin(row)),
    ),
    isSuggested(row) ? confidence(row.score) : h("span"),
    verdictButton("accept", "accepted"),
    verdictButton("reject", "rejected"),
  );
}

/** `open(keyword)` shows a concept of the thesaurus. */
export function reasons(row, open) {
  if (!row) return [];
  const { words, documents } = row.why ?? { words: [], documents: [] };
  const example = ({ id, title, score }) =>
    h(
      "li",
      button(title || id, () => preview(id), ".link", { title }),
      h("span.hint", t("alike", percent(score))),
    );
  const otherwise = () => {
    if (!isSuggested(row)) return t(row.given ? "givenHint" : "typedInHint");
    return t(row.known ? "noExamples" : "isNewHint");
  };
  return [
    h("h2", t("why", labelOf(row.keyword))),
    neighbours(row.keyword, open),
    words.length > 0 &&
      h(
        "div",
        h("h3", t("tellingWords")),
        h(
          "div.chips",
          words.map((word) => h("span.chip", word)),
        ),
      ),
    documents.length
      ? h("div", h("h3", t("examples")), h("ul", documents.map(example)))
      : h("p.hint", otherwise()),
  ];
}
