// Taking the results away as a file.

import { send, within } from "./api.js";
import { h } from "./dom.js";
import { session } from "./session.js";
import { field, select } from "./widgets/controls.js";
import { ask } from "./widgets/dialogs.js";
import { t } from "./words.js";

export function offerDownload({ reviewed, waiting }) {
  const states = { reviewed: t("ofReviewed", reviewed), waiting: t("ofWaiting", waiting) };
  const state = select(states, reviewed ? "reviewed" : "waiting");
  const format = select({ xlsx: "Excel", csv: "CSV", jsonl: t("jsonLines") }, "xlsx");
  const fields = [field(t("content"), state), field(t("format"), format)];
  ask(t("downloadResults"), fields, t("download"), async () => {
    const query = { state: state.value, format: format.value };
    const response = await send("GET", within("/queue/results"), query);
    await save(response, `${session.project}-${state.value}.${format.value}`);
  });
}

export async function save(response, name) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
