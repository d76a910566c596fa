// Starts the desk, and shows the view that the address names.

import { request } from "./api.js";
import { fill } from "./dom.js";
import { showHeader, showSignIn } from "./header.js";
import { acceptDrops } from "./intake.js";
import { progressView } from "./progress.js";
import { followRefit } from "./refit.js";
import { reviewView } from "./review/view.js";
import { session } from "./session.js";
import { vocabularyView } from "./vocabulary.js";
import { withdrawOffers } from "./widgets/notices.js";
import { failed, loading } from "./widgets/states.js";
import { locale, t } from "./words.js";

const VIEWS = { review: reviewView, vocabulary: vocabularyView, progress: progressView };
const root = document.getElementById("view");
let leaving = new AbortController();

function showView() {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, asked) ? asked : "review";
  leaving.abort();
  withdrawOffers();
  leaving = new AbortController();
  document.title = `${t(name)} · ${session.project} · Keywright`;
  showHeader(Object.keys(VIEWS), name);
  fill(root, VIEWS[name](leaving.signal));
}

async function start() {
  fill(root, loading());
  try {
    session.begin(await request("GET", "api/projects"));
  } catch (error) {
    showHeader([]);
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
start();
