// The vocabulary: searching it, renaming, merging and blocking, and the merges that are proposed.

import { once } from "./actions.js";
import { model } from "./api.js";
import { h, written } from "./dom.js";
import { preferences, session } from "./session.js";
import { keywordCompletion } from "./widgets/completion.js";
import { button, card, field, segmented } from "./widgets/controls.js";
import { ask } from "./widgets/dialogs.js";
import { icon } from "./widgets/icons.js";
import { notify } from "./widgets/notices.js";
import { empty, load } from "./widgets/states.js";
import { listed, number, t } from "./words.js";

const PAGE = 50;

export const title = t("vocabulary");

export function show() {
  const query = { search: "", blocked: false, limit: PAGE };
  const [table, proposals] = [h("div"), h("div")];
  const showKeywords = (change) => {
    Object.assign(query, change);
    const more = () => showKeywords({ limit: query.limit + PAGE });
    const render = ([keywords]) => keywordTable(keywords, query, edit, more);
    load(table, async () => [await model.get("/keywords", query), query], render);
  };
  const showProposals = () =>
    load(
      proposals,
      () => model.get("/keywords/proposals"),
      (found) => proposalList(found, edit),
    );
  const refresh = () => {
    showKeywords();
    showProposals();
  };

  async function edit(action, body) {
    const made = await model.decide(`/keywords/${action}`, body);
    const undo = once(() => model.post(`/decisions/${made.number}/undo`).then(refresh));
    notify(t(`did_${action}`, listed(made.keywords), made.target), { [t("undo")]: undo });
    refresh();
  }

  const search = h("input", {
    type: "search",
    placeholder: t("searchKeywords"),
    "aria-label": t("searchKeywords"),
    oninput: () => showKeywords({ search: search.value.trim(), limit: PAGE }),
  });
  const filter = segmented({ all: t("all"), blocked: t("blocked") }, "all", (name) =>
    showKeywords({ blocked: name === "blocked", limit: PAGE }),
  );
  refresh();
  return h(
    "div.page",
    h("div.page-head", h("h1", t("vocabulary")), h("p.hint", t("vocabularyHint"))),
    h(
      "div.columns",
      h(
        "section.card",
        h("div.toolbar", h("div.with-icon", icon("search"), search), filter),
        table,
      ),
      card(t("proposals"), proposals),
    ),
  );
}

/** A button that changes the vocabulary, named in full for those who hear it out of its row. */
const change = (name, keyword, act, kind = ".quiet") =>
  button(t(name), act, kind, {
    disabled: session.read_only,
    "aria-label": `${t(name)} ${keyword}`,
  });

function keywordTable(keywords, { search, blocked, limit }, edit, more) {
  if (!keywords.length && !search) return empty("tag", t(blocked ? "noneBlocked" : "noKeywords"));
  if (!keywords.length) {
    const block = once(() => edit("block", { keywords: [search] }));
    const offer = !session.read_only && button(t("blockPhrase", search), block);
    return empty("search", t("noMatch", search), t("noMatchHint"), offer);
  }
  const head = h(
    "tr",
    h("th", t("keyword")),
    h("th.count", t("documents")),
    h("th.count.wide-only", t("rejections")),
    h("th", h("span.unseen", t("actions"))),
  );
  return [
    h(
      "table.keywords",
      h("thead", head),
      h(
        "tbody",
        keywords.map((each) => row(each, edit)),
      ),
    ),
    keywords.length === limit && button(t("showMore"), more, ".more"),
  ];
}

function row({ label, synonyms, documents, rejections, blocked }, edit) {
  const barring = blocked ? "unblock" : "block";
  return h(
    "tr",
    h(
      "th",
      { scope: "row" },
      h("span", written(label), label),
      blocked && h("span.tag.rejected", t("blocked")),
      synonyms.length > 0 && h("div.hint", t("also", listed(synonyms))),
    ),
    h("td.count", number(documents)),
    h("td.count.wide-only", rejections ? number(rejections) : "–"),
    h(
      "td.actions",
      change("rename", label, () => askName(label, edit)),
      change("merge", label, () => askTarget(label, edit)),
      change(
        barring,
        label,
        once(() => edit(barring, { keywords: [label] })),
      ),
    ),
  );
}

function askName(keyword, edit) {
  const name = h("input", { value: keyword, required: true, dir: "auto" });
  const content = [field(t("newName"), name), h("p.hint", t("renameHint"))];
  ask(t("renaming", keyword), content, t("rename"), () =>
    edit("rename", { keyword, name: name.value }),
  );
  name.select();
}

function askTarget(keyword, edit) {
  const { element, input } = keywordCompletion(
    { required: true },
    (label) => (input.value = label),
  );
  const content = [field(t("mergeInto"), element), h("p.hint", t("mergeHint", keyword))];
  ask(t("merging", keyword), content, t("merge"), () =>
    edit("merge", { keywords: [keyword], into: input.value }),
  );
}

function proposalList(found, edit) {
  const memory = session.own("kept apart");
  const pair = ({ keyword, into }) => `${keyword}\n${into}`;
  const dismissed = new Set(preferences.get(memory, []));
  const open = found.filter((proposal) => !dismissed.has(pair(proposal)));
  if (!open.length) return h("p.hint", t("noProposals"));

  const item = (proposal) => {
    const { keyword, into, cause, documents, into_documents } = proposal;
    const dismiss = () => {
      preferences.set(memory, [...dismissed.add(pair(proposal))]);
      element.remove();
    };
    const merge = once(() => edit("merge", { keywords: [keyword], into }));
    const element = h(
      "li",
      h("div.pair", h("span", keyword), icon("arrow", t("into")), h("b", into)),
      h("span.hint", t("proposalHint", t(`cause_${cause}`), documents, into_documents)),
      h("div.actions", change("merge", keyword, merge, ""), change("keepApart", keyword, dismiss)),
    );
    return element;
  };
  return h("ul.proposals", open.slice(0, PAGE).map(item));
}
