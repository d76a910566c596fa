// The table of keywords, with the buttons and dialogs that rename, merge and block them.

import { h, written } from "../dom.js";
import { showCarriers } from "../preview.js";
import { session } from "../session.js";
import { keywordCompletion } from "../widgets/completion.js";
import { button, field } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { empty } from "../widgets/states.js";
import { listed, number, t } from "../words.js";

/** A button that changes the vocabulary, named in full for those who hear it out of its row. */
export const change = (name, keyword, act, kind = ".quiet") =>
  button(t(name), act, kind, {
    disabled: session.read_only,
    "aria-label": `${t(name)} ${keyword}`,
  });

/** A name with the place marked where it has what was searched for, if that is spelt alike. */
function withMatch(name, search) {
  const at = search ? name.toLowerCase().indexOf(search.toLowerCase()) : -1;
  if (at < 0) return name;
  const end = at + search.length;
  return h("span", name.slice(0, at), h("mark", name.slice(at, end)), name.slice(end));
}

/** A keyword that opens its documents. */
export const keywordLink = (label, search = "") =>
  button(withMatch(label, search), () => showCarriers(label), ".link", {
    title: t("openDocuments"),
    ...written(label),
  });

/** `edit(action, body)` makes a change, and `more()` asks for more rows. */
export function keywordTable(keywords, { search, blocked, limit }, edit, more) {
  if (!keywords.length && !search) return empty("tag", t(blocked ? "noneBlocked" : "noKeywords"));
  if (!keywords.length && blocked) return empty("search", t("noBlockedMatch", search));
  if (!keywords.length) {
    const block = () => edit("block", { keywords: [search] });
    const offer = !session.read_only && button(t("blockPhrase", search), block);
    return empty("search", t("noMatch", search), offer && t("noMatchHint"), offer);
  }
  const head = h(
    "tr",
    h("th", t("keyword")),
    h("th.count", t("documents")),
    h("th.count.wide-only", t("rejections")),
    h("th", h("span.unseen", t("actions"))),
  );
  const rows = keywords.map((each) => row(each, search, edit));
  return [
    h("table.keywords", h("thead", head), h("tbody", rows)),
    keywords.length === limit && button(t("showMore"), more, ".more"),
  ];
}

function row({ label, synonyms, matched, documents, rejections, blocked }, search, edit) {
  const barring = blocked ? "unblock" : "block";
  return h(
    "tr",
    h(
      "th",
      { scope: "row" },
      keywordLink(label, search),
      blocked && h("span.tag.rejected", t("blocked")),
      matched && matched !== label && h("div.hint", t("foundAs"), withMatch(matched, search)),
      synonyms.length > 0 && h("div.hint", t("also", listed(synonyms))),
    ),
    h("td.count", number(documents)),
    h("td.count.wide-only", rejections ? number(rejections) : "–"),
    h(
      "td.actions",
      change("rename", label, () => askName(label, edit)),
      change("merge", label, () => askTarget(label, edit)),
      change(barring, label, () => edit(barring, { keywords: [label] })),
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
  const { element, input } = keywordCompletion({ required: true }, (label) => {
    input.value = label;
  });
  const content = [h("p.hint", t("mergeHint", keyword)), field(t("mergeInto"), element)];
  ask(t("merging", keyword), content, t("merge"), () =>
    edit("merge", { keywords: [keyword], into: input.value }),
  );
}
