// The WordPress site that the server was started with: its untagged posts in, reviewed tags out.

import { model } from "./api.js";
import { addStyle, fill, h, written } from "./dom.js";
import { look } from "./live.js";
import { session } from "./session.js";
import { button, card, chips } from "./widgets/controls.js";
import { load } from "./widgets/states.js";
import { translator } from "./words.js";

const t = translator({
  siteHint: [
    "Fetch the posts that have no tags, review them, and send their tags back.",
    "获取没有标签的文章，审核后把标签发回网站。",
  ],
  toReview: ["Posts to review", "待审核的文章"],
  waiting: [
    "1 post from {1} is waiting.|{0} posts from {1} are waiting.",
    "{1} 有 {0} 篇文章待审核。",
  ],
  fetch: ["Fetch untagged posts", "获取无标签的文章"],
  goReview: ["Review them", "去审核"],
  queued: ["Queued 1 post.|Queued {0} posts.", "已加入 {0} 篇文章。"],
  nothingNew: ["The site has no new untagged post.", "网站上没有新的无标签文章。"],
  dropped: [
    "1 post left the queue, as it was tagged or taken down.|{0} posts left the queue, as they were tagged or taken down.",
    "{0} 篇文章已有标签或已下线，已移出队列。",
  ],
  older: ["Fetch again for {0} more.", "还有 {0} 篇，可再次获取。"],
  toSend: ["Tags to send", "待发送的标签"],
  sendHint: [
    "They are added to any that a post has by then. Sent posts are cleared from the queue.",
    "文章已有的标签会保留。发送后，文章从队列中清除。",
  ],
  nothingToSend: ["Posts appear here once they are reviewed.", "审核过的文章会显示在这里。"],
  noTags: ["No tags", "没有标签"],
  send: ["Send the tags of 1 post|Send the tags of {0} posts", "发送 {0} 篇文章的标签"],
  sent: ["Sent the tags of 1 post.|Sent the tags of {0} posts.", "已发送 {0} 篇文章的标签。"],
});

export const title = "WordPress";
export const isOffered = () => session.site && !session.read_only;

addStyle(import.meta.resolve("./style/wordpress.css"));

export function show(signal) {
  const body = h("div.columns");
  const [fetching, sending] = [0, 1].map(() => h("div.outcome", { role: "status" }));
  const tell = (element, said, leftOut) =>
    fill(
      element,
      h("p", said),
      leftOut.map((line) => h("p.advice", line)),
    );
  let shown;

  async function fetchPosts() {
    const { fetched, left_out } = await model.post("/site/fetch").finally(look);
    const { queued, dropped, remaining } = fetched;
    const said = [
      queued ? t("queued", queued) : t("nothingNew"),
      dropped && t("dropped", dropped),
      remaining && t("older", remaining),
    ];
    tell(fetching, said.filter(Boolean).join(" "), left_out);
  }

  async function sendTags() {
    const { unsent, revision } = shown;
    const leftOut = [];
    let [items, posts] = [unsent.map((post) => post.number), 0];
    while (items.length) {
      const { sent, left_out } = await model.post("/site/send", items, { revision }).finally(look);
      leftOut.push(...left_out);
      [items, posts] = [sent.remaining, posts + sent.posts];
      tell(sending, t("sent", posts), leftOut);
    }
  }

  // The buttons outlive each drawing, so that one which is busy stays so.
  const fetchButton = button(t("fetch"), fetchPosts);
  const sendButton = button("", sendTags, ".primary");

  function render(state) {
    const { site, waiting, unsent } = state;
    shown = state;
    fill(sendButton, t("send", unsent.length));
    return [
      card(
        t("toSend"),
        h("p.hint", t(unsent.length ? "sendHint" : "nothingToSend")),
        unsent.length > 0 && h("div.buttons", sendButton),
        sending,
        h("ul.unsent", unsent.map(reviewedPost)),
      ),
      card(
        t("toReview"),
        h("p", t("waiting", waiting, site)),
        h("div.buttons", fetchButton, waiting > 0 && h("a", { href: "#review" }, t("goReview"))),
        fetching,
      ),
    ];
  }

  const refresh = () => load(body, () => model.get("/site"), render);
  addEventListener("modelchange", refresh, { signal });
  refresh();
  const head = h("div.page-head", h("h1", title), h("p.hint", t("siteHint")));
  return h("div.page.wordpress", head, body);
}

const reviewedPost = ({ title, keywords }) =>
  h("li", h("b", written(title), title), chips(keywords) || h("span.hint", t("noTags")));
