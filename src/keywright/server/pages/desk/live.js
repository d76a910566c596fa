// Keeping in touch with the server, to hear of colleagues' changes and of refits.
//
// The window gets `news` after every answer, and `modelchange` when the model or its queue has
// changed or a colleague has moved to another item.

import { latestOnly } from "./actions.js";
import { editor, model, send, within } from "./api.js";

const PAUSE = 2000; // milliseconds between two looks
const PAUSE_IN_A_REFIT = 500;

const desk = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const latest = latestOnly();
let item = 0;
let timer;
let told; // the state of which the views know
let pressing = false;

export const news = { colleagues: [], refit: { state: "idle" }, reachable: true };

/** What tells this tab from the others in a request. */
export const whoAsks = () => ({ desk, editor: editor() });

/** Let colleagues know which item is open here; with none, that none is. */
export function sitAt(number = 0) {
  item = number;
  look();
}

export function keepInTouch() {
  const leave = () => send("POST", within("/presence"), whoAsks(), undefined, { keepalive: true });
  const press = (event) => {
    pressing = event.buttons > 0 && event.type !== "pointercancel";
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    addEventListener(type, press);
  }
  addEventListener("pagehide", () => leave().catch(() => {}));
  document.addEventListener("visibilitychange", () => document.hidden || look());
  look();
}

/** Ask for news now, and go on asking. */
export function look() {
  clearTimeout(timer);
  const asked = model.post("/presence", undefined, { ...whoAsks(), item });
  return latest(asked, hear, (error) => hear({ reachable: Boolean(error.status) }));
}

function hear(answer) {
  Object.assign(news, { reachable: true }, answer);
  timer = setTimeout(look, news.refit.state === "running" ? PAUSE_IN_A_REFIT : PAUSE);
  dispatchEvent(new Event("news"));
  const state = JSON.stringify([news.revision, news.colleagues]);
  // A button that is drawn anew while it is pressed loses its click.
  if (state === told || pressing || document.hidden) return;
  told = state;
  dispatchEvent(new Event("modelchange"));
}
