// The merges that are proposed, and those that editors have declined.

import { h } from "../dom.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";
import { change, keywordLink } from "./keywords.js";

const pair = (keyword, into) =>
  h("div.pair", keywordLink(keyword), icon("arrow", t("into")), h("b", keywordLink(into)));

/** `unfolded` is `{limit, declined}`: how much is shown. `unfold(change)` asks for more of it. */
export function proposalLists(open, declined, unfolded, { edit, restore, unfold }) {
  const proposal = ({ keyword, into, cause, documents, into_documents }) =>
    h(
      "li",
      pair(keyword, into),
      h("span.hint", t("proposalHint", t(`cause_${cause}`), documents, into_documents)),
      h(
        "div.actions",
        change("merge", keyword, () => edit("merge", { keywords: [keyword], into }), ""),
        change("keepApart", keyword, () => edit("decline", { keyword, into })),
      ),
    );
  const refusal = (decision) => {
    const [keyword] = decision.keywords;
    const again = change("restore", keyword, () => restore(decision), "");
    return h("li", pair(keyword, decision.target), h("div.actions", again));
  };
  const { limit } = unfolded;
  const more = () => unfold({ limit: 2 * limit });
  const toggle = () => unfold({ declined: !unfolded.declined });
  return [
    declined.length > 0 && [
      button(t("declined", declined.length), toggle, ".link.declined", {
        "aria-expanded": unfolded.declined,
      }),
      unfolded.declined && h("ul.proposals.declined", declined.map(refusal)),
    ],
    open.length
      ? h("ul.proposals", open.slice(0, limit).map(proposal))
      : h("p.hint", t("noProposals")),
    open.length > limit && button(t("showMore"), more, ".more"),
  ];
}
