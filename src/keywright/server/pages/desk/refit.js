// Starting a refit and following it, whoever started it and in whichever view the editor is.

import { model } from "./api.js";
import { fill, h } from "./dom.js";
import { look, news } from "./live.js";
import { complain, notify } from "./widgets/notices.js";
import { percent, t } from "./words.js";

export const refitBadge = h("a.tag.busy", { href: "#progress", hidden: true });

export const startRefit = () => model.post("/refit").then(look);

/** A bar that follows a refit, and is hidden while there is none. */
export function refitProgress(signal) {
  const element = h("div.refit-progress");
  const show = () => {
    const { state, share, step } = news.refit;
    element.hidden = state !== "running";
    if (element.hidden) return;
    fill(
      element,
      h("progress", { max: 1, value: share, "aria-label": t("refitting") }),
      h("p.hint", `${step || t("refitting")} · ${percent(share)}`),
    );
  };
  addEventListener("news", show, { signal });
  show();
  return element;
}

let earlier;

addEventListener("news", () => {
  const { state, share, error, run } = news.refit;
  const isNew = earlier?.run !== undefined && (earlier.state !== state || earlier.run !== run);
  earlier = news.refit;
  refitBadge.hidden = state !== "running";
  fill(refitBadge, h("span.wide-only", t("refitting"), " "), percent(share));
  if (isNew && state === "done") notify(t("refitDone"));
  if (isNew && state === "failed") complain(new Error(error));
});
