// Files on their way in: a look at how they are read, then into the archive or the queue.

import { latestOnly } from "../actions.js";
import { model } from "../api.js";
import { fill, h, newId } from "../dom.js";
import { busy } from "../widgets/controls.js";
import { ask, tell } from "../widgets/dialogs.js";
import { whileBusy } from "../widgets/notices.js";
import { t } from "../words.js";
import { arrived } from "./arrival.js";
import { columnTable, examples, faultList, faultsOf } from "./reading.js";

const SPREADSHEET = /\.(csv|tsv|tab|xls.?|ods)(\.gz)?$/i;
const AN_ARCHIVE = 5; // tagged articles, from which on learning them is the likelier wish

/** A file, with the parts that the editor has given its columns and how it reads with those. */
class Upload {
  columns = {};
  reading = { documents: 0, tagged: 0, examples: [], tables: [] };
  #latest = latestOnly();

  constructor(file) {
    this.file = file;
  }

  read() {
    const keep = (reading) => Object.assign(this, { reading });
    const refused = ({ message }) =>
      keep({ ...this.reading, documents: 0, tagged: 0, examples: [], problems: [message] });
    return this.#latest(this.send("/files/preview"), keep, refused);
  }

  async send(path, query = {}) {
    const { file, columns } = this;
    // A dropped folder looks like a file until it is read.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(t("notAFile", file.name));
      });
    return model.decide(path, file, {
      name: file.name,
      columns: JSON.stringify(columns),
      ...query,
    });
  }

  /** Whether the editor should see how it is read before it is taken in. */
  get needsALook() {
    const { tagged, tables } = this.reading;
    const hasUnused = tables.some(({ columns }) => columns.some(({ part }) => !part));
    return tagged > 0 || hasUnused || (tables.length > 0 && SPREADSHEET.test(this.file.name));
  }
}

export async function takeFiles(files) {
  const uploads = files.map((file) => new Upload(file));
  for (const upload of uploads) await whileBusy(t("readingFile", upload.file.name), upload.read());
  if (uploads.some((upload) => upload.needsALook)) return offer(uploads);
  report([...uploads.flatMap(({ reading }) => faultsOf(reading)), ...(await send(uploads, false))]);
}

/** A file that is refused costs no other. Gives the refusals. */
async function send(uploads, learning) {
  const readable = uploads.filter(({ reading }) => reading.documents);
  const [answers, faults] = [[], []];
  for (const upload of readable) {
    const sent = learning
      ? upload.send("/files/learn", { refit: false })
      : upload.send("/queue/files");
    await whileBusy(t("readingFile", upload.file.name), sent).then(
      (answer) => answers.push(answer),
      (error) => faults.push(error.message),
    );
  }
  if (answers.some((answer) => answer.decision))
    await model.post("/refit", undefined, { again: true });
  arrived(answers);
  return faults;
}

function report(faults) {
  if (faults.length) tell(t("notRead"), faultList(faults));
}

function offer(uploads) {
  const total = (name) => uploads.reduce((sum, { reading }) => sum + reading[name], 0);
  const outcome = h("div.outcome");
  const choice = newId();
  let wish; // whether to learn, once the editor has said
  const learning = () => total("tagged") > 0 && (wish ?? total("tagged") >= AN_ARCHIVE);

  const option = (learns, label, hint) => {
    const onchange = () => {
      wish = learns;
      showVerb();
    };
    const radio = h("input", {
      type: "radio",
      name: choice,
      checked: learns === learning(),
      onchange,
    });
    return h("label.option", radio, h("b", label), h("span.hint", hint));
  };
  const showVerb = () => {
    const confirm = dialog.querySelector("button.primary");
    fill(confirm, t(learning() ? "learnThem" : "addToQueue")).disabled = !total("documents");
  };
  const showOutcome = () => {
    const [documents, tagged] = [total("documents"), total("tagged")];
    const rest = documents > tagged ? t("restQueued", documents - tagged) : "";
    fill(
      outcome,
      faultList(uploads.flatMap(({ reading }) => faultsOf(reading))),
      documents > 0 && h("h3", t("found", documents, tagged)),
      tagged > 0 && [
        option(true, t("learnAsArchive", tagged), `${t("learnHint")} ${rest}`),
        option(false, t("reviewThem", documents), t("reviewHint")),
      ],
      documents > 0 && examples(uploads.flatMap(({ reading }) => reading.examples)),
    );
    showVerb();
  };
  const tables = uploads.map((upload) =>
    columnTable(upload.reading.tables, uploads.length > 1 && upload.file.name, (columns) => {
      upload.columns = columns;
      reading = busy(outcome, upload.read().then(showOutcome));
    }),
  );
  let reading;
  const name = uploads.length > 1 ? t("fileCount", uploads.length) : uploads[0].file.name;
  const dialog = ask(name, [tables, outcome], "", async () => {
    await reading;
    const faults = await send(uploads, learning());
    if (faults.length === uploads.length) throw new Error(faults.join(" "));
    report(faults);
  });
  dialog.classList.add("roomy", "intake");
  showOutcome();
}
