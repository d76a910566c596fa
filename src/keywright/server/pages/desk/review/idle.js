// What the review shows while it has no item to open.

import { h } from "../dom.js";
import { offerDownload } from "../downloads.js";
import { chooseFiles, pasteText } from "../intake/texts.js";
import { refitProgress } from "../refit.js";
import { session } from "../session.js";
import { button } from "../widgets/controls.js";
import { empty } from "../widgets/states.js";
import { t } from "../words.js";

export function idle(page, { state, search, source }, figures, signal) {
  if (page.matching) return empty("person", t("allTaken"), t("allTakenHint"));
  if (search || source !== undefined) return empty("search", t("noItemMatches"));
  if (state !== "waiting") return empty("list", t(`no_${state}`));
  if (session.read_only) return empty("list", t("no_waiting"), t("readOnlyHint"));
  const adding = [
    button(t("pasteText"), pasteText, page.reviewed ? "" : ".primary"),
    button(t("chooseFiles"), chooseFiles),
  ];
  const download = button(t("downloadResults"), () => offerDownload(page), ".primary");
  const hint = figures.tagged ? t("welcomeHint", figures.tagged) : t("firstWelcomeHint");
  return h(
    "div.welcome",
    page.reviewed
      ? empty("accept", t("allDone"), t("allDoneHint", page.reviewed), download, adding)
      : [empty("upload", t("welcome"), hint, adding), h("p.hint", t("formats"))],
    refitProgress(signal),
  );
}
