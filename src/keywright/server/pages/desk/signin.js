// Asking for the token: at the start, and whenever the server has been given another.

import { h } from "./dom.js";
import { scratch } from "./session.js";
import { field } from "./widgets/controls.js";
import { t } from "./words.js";

let asking = null;
let tried = -Infinity; // when the last token was entered

/** Resolves when a token has been entered. What lies below the form stays as it is. */
export function signIn() {
  asking ??= new Promise(showForm).finally(() => {
    asking = null;
  });
  return asking;
}

function showForm(resolve) {
  const input = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    scratch.set("token", input.value.trim());
    tried = performance.now();
    dialog.close();
  };
  // Escape, too, sends the requests again, and their refusal brings the form back.
  const onclose = () => {
    dialog.remove();
    resolve();
  };
  const justTried = performance.now() - tried < 10_000;
  const fault = scratch.get("token") && t(justTried ? "wrongToken" : "changedToken");
  const dialog = h(
    "dialog.sign-in",
    { "aria-label": t("signIn"), onclose },
    h(
      "form",
      { onsubmit },
      h("h1", t("signIn")),
      h("p.hint", t("tokenHint")),
      field(t("token"), input),
      fault && h("p.fault", { role: "alert" }, fault),
      h("button.primary", t("signIn")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
