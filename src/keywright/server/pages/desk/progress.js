// The model in figures, how well its suggestions are received, its refit and its history.

import { once } from "./actions.js";
import { model } from "./api.js";
import { acceptanceChart } from "./chart.js";
import { fill, h, set } from "./dom.js";
import { news } from "./live.js";
import { preview } from "./preview.js";
import { refitProgress, startRefit } from "./refit.js";
import { session } from "./session.js";
import { button, card } from "./widgets/controls.js";
import { notify } from "./widgets/notices.js";
import { load } from "./widgets/states.js";
import { listed, moment, number, percent, t } from "./words.js";

const HISTORY = 20; // decisions at a time

export const title = t("progress");

export function show(signal) {
  const page = h("div.page");
  const control = h("div.refit-control");
  let limit = HISTORY;

  const fetchAll = () =>
    Promise.all([model.get(""), model.get("/acceptance"), model.get("/decisions", { limit })]);
  const refresh = () => load(page, fetchAll, render);
  const showMore = () => {
    limit += HISTORY;
    refresh();
  };
  const undo = once(async (decision) => {
    await model.post(`/decisions/${decision.number}/undo`);
    notify(t("undone"));
    refresh();
  });
  const render = ([figures, days, decisions]) => [
    h("div.page-head", h("h1", t("progress")), h("p.hint", t("progressHint"))),
    h("dl.figures", totals(figures, days)),
    h("div.columns", card(t("acceptance"), acceptanceChart(days)), refitCard(figures, control)),
    card(
      t("history"),
      decisions.length
        ? h(
            "ol.history",
            decisions.map((decision) => entry(decision, undo)),
          )
        : h("p.hint", t("noHistory")),
      decisions.length === limit && button(t("showMore"), showMore, ".more"),
    ),
  ];

  const start = button(t("refitNow"), startRefit, ".primary", { disabled: session.read_only });
  const showControl = () => set(start, { hidden: news.refit.state === "running" });
  fill(control, start, refitProgress(signal));
  addEventListener("news", showControl, { signal });
  addEventListener("modelchange", refresh, { signal });
  showControl();
  refresh();
  return page;
}

function totals(figures, days) {
  const sum = (name) => days.reduce((total, day) => total + day[name], 0);
  const judged = sum("accepted") + sum("rejected");
  return Object.entries({
    documents: number(figures.documents),
    keywords: number(figures.keywords),
    decisions: number(figures.decisions),
    acceptedShare: judged ? percent(sum("accepted") / judged) : "–",
  }).map(([name, value]) => h("div.card", h("dt", t(name)), h("dd", value)));
}

function refitCard(figures, control) {
  return card(
    t("refit"),
    h("p.hint", t("refitHint")),
    h(
      "dl.facts",
      h("dt", t("lastFit")),
      h("dd", figures.fitted ? moment(figures.fitted) : "–"),
      h("dt", t("reviewedSince")),
      h("dd", number(figures.reviewed_since_fit)),
    ),
    figures.refit_advice && h("p.advice", t("refitAdvised")),
    control,
  );
}

function entry(decision, undo) {
  const when = [moment(decision.time), decision.editor].filter(Boolean).join(" · ");
  const action = decision.undone
    ? h("span.tag", t("wasUndone"))
    : button(t("undo"), () => undo(decision), ".quiet", { disabled: session.read_only });
  return h(
    "li",
    { "data-undone": decision.undone },
    h("div.what", decision.action === "review" ? verdicts(decision) : edit(decision)),
    h("time.hint", { datetime: decision.time }, when),
    action,
  );
}

function verdicts({ document, keywords, rejected, undone }) {
  return [
    undone ? t("aDocument") : button(t("aDocument"), () => preview(document), ".link"),
    keywords.map((keyword) => h("span.chip.accepted", keyword)),
    rejected.map((keyword) => h("del.chip.rejected", keyword)),
  ];
}

const edit = ({ action, keywords, target }) => t(`did_${action}`, listed(keywords), target);
