// The bar at the top.

import { fill, h, set } from "./dom.js";
import { news } from "./live.js";
import { refitBadge } from "./refit.js";
import { showShortcuts } from "./review/shortcuts.js";
import { addressOf, preferences, session } from "./session.js";
import { button, field, iconButton } from "./widgets/controls.js";
import { ask } from "./widgets/dialogs.js";
import { icon } from "./widgets/icons.js";
import { language, t } from "./words.js";

const offline = h("span.tag.rejected", { hidden: true, title: t("unreachable") }, t("offline"));
addEventListener("news", () => set(offline, { hidden: news.reachable }));

export function showHeader(views, current) {
  const link = ([name, { title }]) =>
    h("a", { href: `#${name}`, "aria-current": name === current ? "page" : null }, title);
  fill(
    document.getElementById("header"),
    h("div.brand", h("img", { src: "pages/desk/icon.svg", alt: "" }), h("b", "Keywright")),
    current && [projectChoice(), h("nav", { "aria-label": t("views") }, [...views].map(link))],
    h(
      "div.tools",
      current && [
        offline,
        refitBadge,
        session.read_only ? h("span.tag", t("readOnly")) : editorButton(),
      ],
      languageButton(),
      current && iconButton("keyboard", t("shortcuts"), showShortcuts, ".wide-only"),
    ),
  );
}

function projectChoice() {
  if (session.projects.length === 1) return h("span.project", session.project);
  const choose = (event) => location.assign(addressOf(event.target.value));
  const option = (name) => h("option", { value: name, selected: name === session.project }, name);
  return h(
    "select.project",
    { "aria-label": t("model"), onchange: choose },
    session.projects.map(option),
  );
}

function editorButton() {
  const name = h("span.wide-only", preferences.get("editor") || t("yourName"));
  const rename = () => {
    const input = h("input", { maxlength: 200, value: preferences.get("editor", "") });
    ask(t("yourName"), field(t("nameHint"), input), t("save"), () => {
      preferences.set("editor", input.value.trim());
      name.textContent = input.value.trim() || t("yourName");
    });
  };
  return button([icon("person"), name], rename, ".quiet", { title: t("yourName") });
}

function languageButton() {
  const [other, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  const change = () => {
    preferences.set("language", other);
    location.reload();
  };
  return button(name, change, ".quiet", { lang: other });
}
