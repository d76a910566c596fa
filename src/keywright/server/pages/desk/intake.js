// Getting texts into the queue: pasted, dropped or chosen.

import { model } from "./api.js";
import { h, isTyping } from "./dom.js";
import { scratch, session } from "./session.js";
import { button, field } from "./widgets/controls.js";
import { ask, tell } from "./widgets/dialogs.js";
import { icon } from "./widgets/icons.js";
import { notify, whileBusy } from "./widgets/notices.js";
import { t } from "./words.js";

const HAS_COLUMNS = /\.(csv|tsv|tab|xls.?|ods|jsonl?|ndjson|xml)(\.gz)?$/i;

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
    if (!session.read_only) queueFiles([...event.dataTransfer.files]);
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
  ask(t("addText"), fields, t("addToQueue"), async () => {
    if (!text.value.trim()) throw new Error(t("blankText"));
    const lines = comments.value.split("\n").filter((line) => line.trim());
    const document = { title: title.value, text: text.value, comments: lines };
    arrived(await model.post("/queue", [document]));
  }).classList.add("roomy");
}

export function chooseFiles() {
  const onchange = (event) => queueFiles([...event.target.files]);
  h("input", { type: "file", multiple: true, onchange }).click();
}

async function queueFiles(files) {
  document.querySelector("dialog")?.close();
  const all = { numbers: [], unchanged: 0 };
  const faults = [];
  for (const file of files) {
    try {
      const queued = await whileBusy(t("readingFile", file.name), upload(file));
      all.numbers = all.numbers.concat(queued.numbers);
      all.unchanged += queued.unchanged;
      faults.push(...skipped(queued));
    } catch (error) {
      const mayName = files.length === 1 && error.status === 400 && HAS_COLUMNS.test(file.name);
      if (mayName) return askForColumn(file, error);
      faults.push(error.message);
    }
  }
  arrived(all);
  report(faults);
}

async function upload(file, text_field = "") {
  if (file.size > session.largest_file) {
    throw new Error(t("tooLarge", file.name, session.largest_file / 1e6));
  }
  // A dropped folder looks like a file until it is read.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(t("notAFile", file.name));
    });
  return model.post("/queue/files", file, { name: file.name, text_field });
}

function askForColumn(file, error) {
  const column = h("input", { required: true, autofocus: true });
  const content = [h("p.fault", error.message), field(t("textColumn"), column)];
  ask(t("notRead"), content, t("tryAgain"), async () => {
    const queued = await upload(file, column.value);
    arrived(queued);
    report(skipped(queued));
  });
}

function skipped({ skipped, problems }) {
  const untold = skipped - problems.length;
  return untold ? [...problems, t("moreSkipped", untold)] : problems;
}

function report(faults) {
  if (faults.length)
    tell(
      t("notRead"),
      h(
        "ul.faults",
        faults.map((fault) => h("li", fault)),
      ),
    );
}

function arrived({ numbers, unchanged }) {
  const said = [
    numbers.length && t("queued", numbers.length),
    unchanged && t("unchanged", unchanged),
  ];
  if (numbers.length || unchanged) notify(said.filter(Boolean).join(" "));
  if (!numbers.length) return;
  scratch.set(session.own("item"), numbers[0]);
  history.replaceState(null, "", "#review");
  dispatchEvent(new Event("hashchange"));
}
