// Starts the desk, and shows the view that the address names.

import { ignoreDoubleClicks } from "./actions.js";
import { request } from "./api.js";
import { fill } from "./dom.js";
import { showHeader, showSignIn } from "./header.js";
import { acceptDrops } from "./intake.js";
import { followRefit } from "./refit.js";
import { session } from "./session.js";
import { offeredViews } from "./views.js";
import { withdrawOffers } from "./widgets/notices.js";
import { failed, loading } from "./widgets/states.js";
import { locale } from "./words.js";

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

async function start() {
  fill(root, loading());
  try {
    session.begin(await request("GET", "api/projects"));
  } catch (error) {
    showHeader();
    if (error.status === 401) showSignIn(root, start);
    else fill(root, failed(error, start));
    return;
  }
  addEventListener("hashchange", showView);
  acceptDrops();
  showView();
  followRefit();
}

document.documentElement.lang = locale;
ignoreDoubleClicks();
start();
