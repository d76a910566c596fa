// Starting a refit and following it, in whichever view the editor is.

import { once } from "./actions.js";
import { model } from "./api.js";
import { fill, h } from "./dom.js";
import { complain, notify } from "./widgets/notices.js";
import { percent, t } from "./words.js";

const PAUSE = 500; // milliseconds between two looks

/** Sends `change` whenever `status` is new, and `end` when a refit that it saw is over. */
export const refit = Object.assign(new EventTarget(), { status: { state: "idle" } });
export const refitBadge = h("a.tag.busy", { href: "#progress", hidden: true });

export const startRefit = once(async () => show(await model.post("/refit")));

export function followRefit() {
  const lost = () => refit.status.state === "running" && setTimeout(followRefit, 4 * PAUSE);
  model.get("/refit").then(show, lost);
}

function show(status) {
  const running = status.state === "running";
  const ended = refit.status.state === "running" && !running;
  refit.status = status;
  refitBadge.hidden = !running;
  fill(refitBadge, `${t("refitting")} ${percent(status.share)}`);
  refit.dispatchEvent(new Event("change"));
  if (running) setTimeout(followRefit, PAUSE);
  if (!ended) return;
  if (status.state === "done") notify(t("refitDone"));
  else complain(new Error(status.error || t("refitStopped")));
  refit.dispatchEvent(new Event("end"));
}
