// What an editor must know of an item before judging it: who reviewed it, and who has it open.

import { h } from "../dom.js";
import { news } from "../live.js";
import { chips } from "../widgets/controls.js";
import { listed, moment, t } from "../words.js";

export function banner({ item, decision }, marks) {
  const seats = news.colleagues.filter((seat) => seat.item === item.number);
  const names = [...new Set(seats.map((seat) => seat.editor || t("aColleague")))];
  if (marks.setAside) return overtaken(decision, marks.setAside);
  if (item.cleared) return h("p.advice", t("isCleared"));
  if (!marks.open) return h("p.hint", reviewedBy(decision));
  if (item.reviewed) return h("p.advice", t("reviewingAgain"));
  return names.length > 0 && h("p.advice", t("alsoOpen", listed(names)));
}

const reviewedBy = ({ editor, time }) =>
  editor ? t("reviewedBy", editor, moment(time)) : t("reviewedAt", moment(time));

function overtaken({ editor }, { marks, category }) {
  const where = (verdict) => marks.filter((m) => m.verdict === verdict).map((m) => m.keyword);
  return h(
    "div.advice",
    { role: "alert" },
    h("p", t("overtaken", editor || t("aColleague"))),
    chips(where("accepted"), ".accepted"),
    chips(where("rejected"), ".rejected"),
    category !== undefined && h("p", t("yourCategory", category || t("noCategory"))),
  );
}
