// The vocabulary: its keywords beside the merges that are proposed.

import { coalesced } from "../actions.js";
import { model } from "../api.js";
import { h } from "../dom.js";
import { card, searchField, segmented } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";
import { load } from "../widgets/states.js";
import { listed, t } from "../words.js";
import { keywordTable } from "./keywords.js";
import { proposalLists } from "./proposals.js";

const PAGE = 50;

export const title = t("vocabulary");

export function show(signal) {
  const query = { search: "", blocked: false, limit: PAGE };
  const [table, proposals] = [h("div"), h("div")];
  const unfolded = { limit: PAGE, declined: false };

  function showKeywords(change) {
    const asked = { ...Object.assign(query, change) };
    const more = () => showKeywords({ limit: 2 * asked.limit });
    const fetchData = async () => [...(await model.see("/keywords", asked)), asked];
    const render = ([keywords, revision]) => keywordTable(keywords, asked, editing(revision), more);
    return load(table, fetchData, render);
  }

  function showProposals(change) {
    Object.assign(unfolded, change);
    const fetchData = () =>
      Promise.all([model.see("/keywords/proposals"), model.get("/keywords/declined"), unfolded]);
    const render = ([[open, revision], declined]) =>
      proposalLists(open, declined, unfolded, {
        edit: editing(revision),
        restore: undo,
        unfold: showProposals,
      });
    return load(proposals, fetchData, render);
  }

  const refresh = () => Promise.all([showKeywords(), showProposals()]);

  /** The lists are drawn anew whether or not a change went through, the keywords before it ends. */
  function changing(request) {
    return request.finally(() => {
      showProposals();
      return showKeywords();
    });
  }

  async function undo(decision) {
    await changing(model.post(`/decisions/${decision.number}/undo`));
    notify(t("undone"));
  }

  /** Edits of what was shown at a revision. They are refused if that has changed since. */
  const editing = (revision) => async (action, body) => {
    const made = await changing(model.decide(`/keywords/${action}`, body, { revision }));
    notify(t(`did_${action}`, listed(made.keywords), made.target), {
      [t("undo")]: () => undo(made),
    });
  };

  const search = searchField(t("searchKeywords"), (search) =>
    showKeywords({ search, limit: PAGE }),
  );
  const filter = segmented({ all: t("all"), blocked: t("blocked") }, "all", (name) =>
    showKeywords({ blocked: name === "blocked", limit: PAGE }),
  );
  addEventListener("modelchange", coalesced(refresh), { signal });
  refresh();
  return h(
    "div.page",
    h("div.page-head", h("h1", title), h("p.hint", t("vocabularyHint"))),
    h(
      "div.columns",
      h("section.card", h("div.toolbar", search.element, filter), table),
      card(t("proposals"), proposals),
    ),
  );
}
