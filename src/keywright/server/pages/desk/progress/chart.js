// Stacked bars of the verdicts over time, each headed by the share that was accepted.

import { h } from "../dom.js";
import { locale, number, percent, t } from "../words.js";

const KINDS = ["accepted", "added", "rejected"];
const BARS = 14;
const DAY = 86_400_000;

export function acceptanceChart(days) {
  if (!days.length) return h("p.hint.chart-empty", t("noAcceptance"));
  const { bars, length } = periods(days);
  const top = axisTop(Math.max(...bars.map(total)));
  return h(
    "figure.chart",
    h(
      "div.plot",
      h(
        "div.axis",
        { "aria-hidden": true },
        [top, top / 2, 0].map((n) => h("span", number(n))),
      ),
      h(
        "ol.bars",
        bars.map((period) => bar(period, top)),
      ),
    ),
    h(
      "figcaption",
      KINDS.map((kind) => h(`span.key.${kind}`, t(kind))),
      h("span.hint", t("chartHint", length)),
    ),
  );
}

const total = (period) => KINDS.reduce((sum, kind) => sum + period[kind], 0);

/** All of the history in equal periods, the last of which ends today. */
function periods(days) {
  const dayOf = (day) => Date.parse(day.day) / DAY;
  const now = new Date(); // the days are the editor's own, and are only counted as if in UTC
  const here = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY;
  const today = Math.max(here, dayOf(days.at(-1)));
  const length = Math.ceil((today - dayOf(days[0]) + 1) / BARS);
  const first = today - BARS * length + 1;
  const bars = Array.from({ length: BARS }, (_, at) => {
    return { start: new Date((first + at * length) * DAY), accepted: 0, added: 0, rejected: 0 };
  });
  for (const day of days) {
    for (const kind of KINDS) bars[Math.floor((dayOf(day) - first) / length)][kind] += day[kind];
  }
  return { bars, length };
}

/** A round number at or above the tallest bar, whose half is whole too. */
function axisTop(tallest) {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(tallest / 2)));
  return Math.max(1, Math.ceil(tallest / unit)) * unit;
}

function bar(period, top) {
  const date = period.start.toLocaleDateString(locale, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  const judged = period.accepted + period.rejected;
  const told = t("barTold", date, period.accepted, period.rejected, period.added);
  return h(
    "li",
    { title: told, "aria-hidden": total(period) ? null : true },
    h("span.unseen", told),
    h(
      "div.stack",
      { "aria-hidden": true },
      KINDS.map((kind) => h(`i.${kind}`, { "--share": period[kind] / top })),
      judged > 0 && h("b", percent(period.accepted / judged)),
    ),
    h("span.date", { "aria-hidden": true }, date),
  );
}
