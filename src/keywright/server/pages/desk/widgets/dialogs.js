// Modal dialogs. The browser holds the focus in them, and gives it back when they close.

import { once } from "../actions.js";
import { fill, h, newId, written } from "../dom.js";
import { t } from "../words.js";
import { busy, button, iconButton } from "./controls.js";

export function tell(title, content) {
  const id = newId();
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => dialog.remove() },
    h("h2", { id, ...written(title) }, title),
    content,
    iconButton("reject", t("close"), () => dialog.close(), ".close"),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form that stays open, with what was typed and the cause, if `submit` fails. */
export function ask(title, content, verb, submit) {
  const fault = h("p.fault", { role: "alert" });
  const confirm = h("button.primary", verb);
  const send = once(
    () => busy(confirm, Promise.resolve(submit())).then(() => dialog.close()),
    (error) => fill(fault, error.message),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) confirm.click();
  };
  const buttons = h(
    "div.buttons",
    button(t("cancel"), () => dialog.close()),
    confirm,
  );
  const dialog = tell(title, h("form", { onsubmit, onkeydown }, content, fault, buttons));
  return dialog;
}
