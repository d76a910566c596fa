// Starts the desk, and shows the view that the address names.

import { ignoreDoubleClicks } from "./actions.js";
import { request } from "./api.js";
import { fill, h } from "./dom.js";
import { showHeader } from "./header.js";
import { acceptDrops } from "./intake/texts.js";
import { keepInTouch } from "./live.js";
import { addressOf, session } from "./session.js";
import { offeredViews } from "./views.js";
import { withdrawOffers } from "./widgets/notices.js";
import { empty, failed, loading } from "./widgets/states.js";
import { locale, t } from "./words.js";

const root = document.getElementById("view");
let leaving = new AbortController();

function showView() {
  const views = offeredViews();
  const asked = location.hash.slice(1);
  const name = views.has(asked) ? asked : "review";
  leaving.abort();
  withdrawOffers();
  leaving = new AbortController();
  document.title = `${views.get(name).title} · ${session.project} · Keywright`;
  showHeader(views, name);
  fill(root, views.get(name).show(leaving.signal));
}

function unknownProject() {
  const links = session.projects.map((name) => h("a", { href: addressOf(name) }, name));
  return empty("alert", t("unknownProject", session.project), t("knownProjects"), links);
}

async function start() {
  showHeader();
  fill(root, loading());
  try {
    session.begin(await request("GET", "api/projects"));
  } catch (error) {
    return fill(root, failed(error, start));
  }
  if (!session.projects.includes(session.project)) return fill(root, unknownProject());
  addEventListener("hashchange", showView);
  acceptDrops();
  showView();
  keepInTouch();
}

document.documentElement.lang = locale;
ignoreDoubleClicks();
start();
