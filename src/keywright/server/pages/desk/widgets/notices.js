// Short messages: shown in a corner, or only spoken by a screen reader.

import { h } from "../dom.js";
import { t } from "../words.js";
import { button, iconButton } from "./controls.js";

const SHOWN_FOR = 6000; // milliseconds
const corner = document.getElementById("notices");

export function speak(message) {
  document.getElementById("spoken").textContent = message;
}

/** `actions` are buttons, by label. Each notice takes the place of the one before. */
export function notify(message, actions = {}) {
  const offer = ([label, act]) =>
    button(label, () => {
      notice.remove();
      return act();
    });
  const notice = h("div.notice", h("span", message), Object.entries(actions).map(offer));
  corner.replaceChildren(notice);
  const expire = () =>
    notice.matches(":hover, :focus-within") ? setTimeout(expire, SHOWN_FOR / 3) : notice.remove();
  setTimeout(expire, SHOWN_FOR);
}

/** It stays until it is closed or other news comes. */
export function complain(error) {
  const close = iconButton("reject", t("close"), () => notice.remove());
  const said = h("span", h("b", t("failed")), " ", error.message);
  const notice = h("div.notice.failure", { role: "alert" }, said, close);
  corner.replaceChildren(notice);
}

addEventListener("failure", (event) => complain(event.detail));

/** What a notice offers belongs to the view that it was given in. */
export function withdrawOffers() {
  corner.querySelector(".notice:has(button)")?.remove();
}

export function whileBusy(message, work) {
  const notice = h("div.notice", h("span.spinner"), h("span", message));
  corner.replaceChildren(notice);
  return work.finally(() => notice.remove());
}
