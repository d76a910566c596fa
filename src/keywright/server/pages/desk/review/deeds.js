// What this tab has done to the queue, so that each editor undoes their own work and no other.

import { model } from "../api.js";
import { scratch, session } from "../session.js";
import { drafts } from "./marks.js";

const REMEMBERED = 30;

const name = () => session.own("deeds");
const all = () => scratch.get(name(), []);

/** A deed is `{decisions, item, draft}` for a review, `{decisions}` for many, or `{clearing}`. */
export function remember(deed) {
  scratch.set(name(), [...all(), deed].slice(-REMEMBERED));
  return deed;
}

/** The latest deed, or the latest review of one item. */
export const lastDeed = (item) =>
  all().findLast((deed) => !item || deed.item?.number === item.number);

export async function undoDeed(deed) {
  const { decisions, item, draft, clearing } = deed;
  const forget = () => {
    const others = all().filter((each) => JSON.stringify(each) !== JSON.stringify(deed));
    scratch.set(name(), others);
  };
  try {
    if (clearing) await model.post("/queue/restore", undefined, { clearing });
    else await model.post("/decisions/undo", decisions);
  } catch (error) {
    // One that is refused, as when it was undone elsewhere, must not bar the way to the others.
    if (error.status < 500) forget();
    throw error;
  }
  forget();
  if (!item) return;
  drafts.keep(item, draft);
  await model.post("/queue/restore", undefined, { number: item.number });
}
