// What the archive, or a book or export of the editor's choice, is about.

import { send, within } from "./api.js";
import { fill, h, set } from "./dom.js";
import { save } from "./downloads.js";
import { faultList, faultsOf } from "./intake/reading.js";
import { session } from "./session.js";
import { button, field, segmented, select } from "./widgets/controls.js";
import { ask } from "./widgets/dialogs.js";
import { icon } from "./widgets/icons.js";
import { load } from "./widgets/states.js";
import { language, translator } from "./words.js";

const t = translator({
  overview: ["Overview", "概览"],
  hint: [
    "What a whole site or book is about, and what its readers want next.",
    "整个网站或整本书讲了什么，读者还想看什么。",
  ],
  archive: ["The archive", "文档库"],
  chooseFile: ["A book or export…", "书稿或导出文件…"],
  ownWords: ["In its own words", "用原文的词"],
  houseWords: ["In our keywords", "用我们的关键词"],
  downloadReport: ["Download the overview", "下载概览"],
  page: ["A page with charts (HTML)", "带图表的网页（HTML）"],
});

export const title = t("overview");

export function show() {
  const asked = { file: undefined, house: false };
  const [toolbar, body] = [h("div.toolbar"), h("div.sections")];

  const look = (change) => {
    Object.assign(asked, change);
    fill(toolbar, controls(asked, look));
    return load(fill(body), async () => (await overview(asked, "embedded")).json(), report);
  };
  look();
  return h("div.page", h("div.page-head", h("h1", title), h("p.hint", t("hint"))), toolbar, body);
}

function overview({ file, house }, format) {
  const query = { format, report_language: language };
  if (!file) return send("GET", within("/overview"), query);
  return send("POST", within("/files/overview"), { ...query, name: file.name, house }, file);
}

function controls(asked, look) {
  const onchange = ({ target }) => look({ file: target.files[0] });
  const words = { own: t("ownWords"), house: t("houseWords") };
  return [
    asked.file && button(t("archive"), () => look({ file: undefined })),
    button([icon("upload"), t("chooseFile")], () => h("input", { type: "file", onchange }).click()),
    asked.file &&
      segmented(words, asked.house ? "house" : "own", (name) => look({ house: name === "house" })),
    button([icon("download"), t("download")], () => offerDownload(asked)),
  ];
}

/** In a shadow root, the report's style and the desk's stay apart. */
function report({ element, css, ...losses }) {
  const [host, sheet] = [h("div.card"), new CSSStyleSheet()];
  sheet.replaceSync(css);
  Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });
  host.shadowRoot.append(built(element));
  return [losses.problems && faultList(faultsOf(losses)), host];
}

function built([tag, attributes, ...children], namespace = "http://www.w3.org/1999/xhtml") {
  const own = tag === "svg" ? "http://www.w3.org/2000/svg" : namespace;
  const nodes = children.map((child) => (typeof child === "string" ? child : built(child, own)));
  return fill(set(document.createElementNS(own, tag), attributes), nodes);
}

function offerDownload(asked) {
  const format = select({ html: t("page"), xlsx: "Excel", csv: "CSV" }, "html");
  const name = asked.file?.name.replace(/\.[^.]*$/, "") ?? session.project;
  ask(t("downloadReport"), [field(t("format"), format)], t("download"), async () =>
    save(await overview(asked, format.value), `${name}-overview.${format.value}`),
  );
}
