// Telling the editor what became of their texts, and leading them to the first new item.

import { model } from "../api.js";
import { look } from "../live.js";
import { scratch, session } from "../session.js";
import { notify } from "../widgets/notices.js";
import { t } from "../words.js";

/** `answers` are the server's, for each file or text. The editor `asked` to see a pasted text. */
export function arrived(answers, { asked = false } = {}) {
  const total = (name) => answers.reduce((sum, answer) => sum + (answer[name] ?? 0), 0);
  const numbers = answers.flatMap((answer) => answer.numbers);
  const imports = answers.map((answer) => answer.decision).filter(Boolean);
  const counts = { learned: total("learned"), queued: numbers.length };
  Object.assign(counts, { known: total("known"), unchanged: total("unchanged") });
  const said = Object.entries(counts).filter(([, count]) => count);
  const undo = async () => {
    await model.post("/decisions/undo", imports);
    notify(t("undone"));
    look();
  };
  if (numbers.length) leadTo(numbers[0], asked);
  if (said.length) {
    const message = said.map(([name, count]) => t(name, count)).join(" ");
    notify(message, imports.length ? { [t("undo")]: undo } : {});
  }
  look();
}

function leadTo(number, asked) {
  if (document.querySelector(".review")) {
    dispatchEvent(new CustomEvent("arrival", { detail: { number, asked } }));
  } else {
    scratch.set(session.own("item"), number);
    scratch.forget(session.own("selection"));
    history.pushState(null, "", "#review");
    dispatchEvent(new Event("hashchange"));
  }
}
