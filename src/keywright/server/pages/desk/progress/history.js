// The editors' decisions, to search, filter and undo.

import { model } from "../api.js";
import { h, written } from "../dom.js";
import { look } from "../live.js";
import { preview } from "../preview.js";
import { session } from "../session.js";
import { button, card, searchField, select } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";
import { load } from "../widgets/states.js";
import { listed, moment, t } from "../words.js";

const PAGE = 20;
const ACTIONS = ["review", "import", "rename", "merge", "block", "unblock", "decline"];

/** Gives `{element, refresh}`. `changed()` is told when a decision has been undone. */
export function historyCard(changed) {
  const query = { search: "", action: "", editor: "", limit: PAGE };
  const [list, editors] = [h("div"), h("div.choices")];

  const undo = async (decision) => {
    await model.post(`/decisions/${decision.number}/undo`).finally(changed);
    notify(t("undone"));
    look();
  };
  const showList = (change) => {
    Object.assign(query, change);
    const asked = Object.fromEntries(Object.entries(query).filter(([, value]) => value));
    const isFiltered = Object.keys(asked).length > 1;
    const more = () => showList({ limit: 2 * asked.limit });
    const render = ([decisions]) => [
      decisions.length
        ? h(
            "ol.history",
            decisions.map((decision) => entry(decision, undo)),
          )
        : h("p.hint", t(isFiltered ? "noDecisionMatches" : "noHistory")),
      decisions.length === asked.limit && button(t("showMore"), more, ".more"),
    ];
    return load(list, async () => [await model.get("/decisions", asked), asked], render);
  };
  const filter = (name, labels) =>
    select(new Map([["", t(`any_${name}`)], ...labels]), query[name], {
      "aria-label": t(`filter_${name}`),
      onchange: ({ target }) => showList({ [name]: target.value, limit: PAGE }),
    });
  const byEditor = (names) =>
    names.length > 0 &&
    filter(
      "editor",
      names.map((name) => [name, name]),
    );
  const refresh = () =>
    Promise.all([showList(), load(editors, () => model.get("/editors"), byEditor)]);

  const search = searchField(t("searchHistory"), (search) => showList({ search, limit: PAGE }));
  const byAction = filter(
    "action",
    ACTIONS.map((action) => [action, t(`kind_${action}`)]),
  );
  const toolbar = h("div.toolbar", search.element, h("div.choices", byAction), editors);
  return { element: card(t("history"), toolbar, list), refresh };
}

function entry(decision, undo) {
  const { number, time, editor } = decision;
  const when = [t("decisionNumber", String(number)), moment(time), editor]
    .filter(Boolean)
    .join(" · ");
  const action = decision.undone
    ? h("span.tag", t("wasUndone"))
    : button(t("undo"), () => undo(decision), ".quiet", { disabled: session.read_only });
  const told = decision.hidden ? unpublished : { review, import: imported }[decision.action];
  return h(
    "li",
    { "data-undone": decision.undone },
    h("div.what", (told ?? edit)(decision)),
    h("time.hint", { datetime: time }, when),
    action,
  );
}

function review({ document, title, source, chapter, keywords, rejected, undone }) {
  const name = title || t("aDocument");
  const origin = [source, chapter].flat().filter(Boolean).join(" › ");
  return [
    h(
      "div.subject",
      undone ? h("span", written(name), name) : button(name, () => preview(document), ".link"),
      origin && h("span.hint", origin),
    ),
    keywords.map((keyword) => h("span.chip.accepted", keyword)),
    rejected.map((keyword) => h("del.chip.rejected", keyword)),
  ];
}

const unpublished = () => h("span.hint", t("unpublishedDecision"));

const imported = ({ source, counts: { added = 0, updated = 0 } }) =>
  h("div.subject", t("did_import", added, updated), source && h("span.hint", source));

const edit = ({ action, keywords, target }) => t(`did_${action}`, listed(keywords), target);
