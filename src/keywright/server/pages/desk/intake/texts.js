// The ways in which texts reach the desk: pasted, dropped or chosen.

import { model } from "../api.js";
import { h, isTyping } from "../dom.js";
import { session } from "../session.js";
import { button, field } from "../widgets/controls.js";
import { ask } from "../widgets/dialogs.js";
import { icon } from "../widgets/icons.js";
import { complain, notify } from "../widgets/notices.js";
import { t } from "../words.js";
import { arrived } from "./arrival.js";
import { takeFiles } from "./files.js";

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const veil = h("div.veil", { hidden: true }, h("div", icon("upload"), t("dropHere")));
  document.body.append(veil);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = session.read_only;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) veil.hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    if (session.read_only) notify(t("readOnlyHint"));
    else take(event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (isTyping(event) || session.read_only || !text.trim()) return;
    event.preventDefault();
    pasteText(text);
  });
}

export function pasteText(pasted = "") {
  const title = h("input", { dir: "auto" });
  const text = h("textarea", { rows: 9, required: true, autofocus: true, dir: "auto" }, pasted);
  const comments = h("textarea", { rows: 3, dir: "auto" });
  const fields = [
    field(t("titleOptional"), title),
    field(t("text"), text),
    field(t("commentsOptional"), comments),
    h("p.hint", t("orFiles"), " ", button(t("chooseFiles"), chooseFiles, ".link")),
  ];
  const dialog = ask(t("addText"), fields, t("addToQueue"), async () => {
    if (!text.value.trim()) throw new Error(t("blankText"));
    const lines = comments.value.split("\n").filter((line) => line.trim());
    const document = { title: title.value, text: text.value, comments: lines };
    arrived([await model.post("/queue", [document])], { asked: true });
  });
  dialog.classList.add("roomy", "pasting");
}

export function chooseFiles() {
  const onchange = (event) => take(event.target.files);
  h("input", { type: "file", multiple: true, onchange }).click();
}

/** Files take the place of the form for a text, but only while nothing is typed in it. */
function take(files) {
  const form = document.querySelector("dialog.pasting");
  if (![...(form?.querySelectorAll("input, textarea") ?? [])].some((each) => each.value)) {
    form?.close();
  }
  takeFiles([...files]).catch(complain);
}
