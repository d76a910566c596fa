// What an item's readers care about, in it and beyond it, and what they could read next.

import { h, set, written } from "../dom.js";
import { preview } from "../preview.js";
import { session } from "../session.js";
import { button, iconButton } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { number, percent, t } from "../words.js";
import { confidence } from "./suggestions.js";

const section = (heading, ...content) => h("section", h("h2", t(heading)), content);

/** `show(interest)` marks one in the article; `add(interest)`, if given, takes it as a keyword. */
export function readersPanel(found, { hasComments, show, add }) {
  const { keywords, external, reading, reactions, opinions } = found;
  const rows = (interests) =>
    h(
      "ul",
      interests.map((interest) => interestRow(interest, show, add)),
    );
  const chips = (pairs) =>
    h(
      "div.chips",
      pairs.map(([name, figure]) => h("span.chip", name, h("b", figure))),
    );
  return [
    !hasComments && h("p.advice", t("noComments")),
    section("interests", keywords.length ? rows(keywords) : h("p.hint", t("noInterests"))),
    section(
      "outside",
      external.length
        ? rows(external)
        : h("p.hint", t(session.external ? "noneOutside" : "noOutside")),
    ),
    section(
      "reading",
      reading.length ? h("ul.reading", reading.map(link)) : h("p.hint", t("noReading")),
    ),
    reactions.length > 0 &&
      section("reactions", chips(reactions.map((r) => [r.name, percent(r.score)]))),
    opinions.length > 0 &&
      section("opinions", chips(opinions.map((o) => [o.word, number(o.comments)]))),
  ];
}

function interestRow(interest, show, add) {
  const { keyword, source, comments, quote, score } = interest;
  const choose = () => {
    for (const other of row.closest(".readers").querySelectorAll(".interest")) {
      set(other, { "aria-current": other === row });
    }
    show(interest);
  };
  const row = h(
    "li.interest",
    h(
      "button.about",
      { type: "button", onclick: choose },
      h("span.label", written(keyword), keyword),
      source !== "outside" && h(`span.tag.from-${source}`, t(`from_${source}`)),
      comments > 0 && h("span.raised", icon("comment", t("raisedBy")), number(comments)),
      quote && h("q.hint", written(quote), quote),
    ),
    confidence(score),
    add && iconButton("plus", t("addAsKeyword", keyword), () => add(interest)),
  );
  return row;
}

function link({ id, title, url, interest, source }) {
  const name = title || id;
  // An address comes from a file, so only the web's own schemes become links.
  const target = /^https?:\/\//i.test(url)
    ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name)
    : button(name, () => preview(id, source === "outside"), ".link");
  const notes = [interest && t("becauseOf", interest), source === "outside" && t("from_outside")];
  return h("li", target, h("div.hint", notes.filter(Boolean).join(" · ")));
}
