// The views, in the order of the header and by their names in the address.
//
// A view's module exports its `title`, and `show(signal)`, which gives its element. The signal
// aborts when the editor leaves. One that not every server has also exports `isOffered()`.

import * as overview from "./overview.js";
import * as progress from "./progress/view.js";
import * as review from "./review/view.js";
import * as vocabulary from "./vocabulary/view.js";
import * as wordpress from "./wordpress.js";

const VIEWS = {
  review,
  vocabulary,
  overview,
  progress,
  wordpress,
};

export const offeredViews = () =>
  new Map(Object.entries(VIEWS).filter(([, view]) => view.isOffered?.() ?? true));
