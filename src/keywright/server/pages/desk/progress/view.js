// The model in figures, how well its suggestions are received, its refit and its history.

import { model } from "../api.js";
import { h, set } from "../dom.js";
import { news } from "../live.js";
import { refitProgress, startRefit } from "../refit.js";
import { session } from "../session.js";
import { button, card } from "../widgets/controls.js";
import { load } from "../widgets/states.js";
import { moment, number, percent, t } from "../words.js";
import { acceptanceChart } from "./chart.js";
import { historyCard } from "./history.js";

export const title = t("progress");

export function show(signal) {
  const figures = h("div.sections");
  const start = button(t("refitNow"), startRefit, ".primary", { disabled: session.read_only });
  const control = h("div.refit-control", start, refitProgress(signal));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

  const fetchData = () => Promise.all([model.get(""), model.get("/acceptance", { zone })]);
  const render = ([info, days]) => [
    h("dl.figures", totals(info, days)),
    h("div.columns", card(t("acceptance"), acceptanceChart(days)), refitCard(info, control)),
  ];
  const refresh = () => Promise.all([load(figures, fetchData, render), history.refresh()]);
  const history = historyCard(refresh);
  const showControl = () => set(start, { hidden: news.refit.state === "running" });

  addEventListener("news", showControl, { signal });
  addEventListener("modelchange", refresh, { signal });
  showControl();
  refresh();
  const head = h("div.page-head", h("h1", title), h("p.hint", t("progressHint")));
  return h("div.page", head, figures, history.element);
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
