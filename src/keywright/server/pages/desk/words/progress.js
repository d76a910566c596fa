export default {
  progressHint: [
    "What the model holds, and how editors receive its suggestions.",
    "模型里有什么，编辑对推荐是否满意。",
  ],
  decisions: ["Decisions", "决定"],
  acceptedShare: ["Suggestions accepted", "推荐采纳率"],
  acceptance: ["Suggestions accepted over time", "推荐采纳情况"],
  noAcceptance: ["The chart begins with your first review.", "审完第一篇后，这里就会出现图表。"],
  chartHint: [
    "A bar is a day. Unmarked suggestions are not counted.|A bar is {0} days. Unmarked suggestions are not counted.",
    "每根柱子代表 {0} 天，未标记的推荐不计入。",
  ],
  barTold: [
    "{0}: {1} accepted, {2} rejected, {3} added",
    "{0}：采纳 {1} 个，拒绝 {2} 个，添加 {3} 个",
  ],
  refit: ["Refit", "重新训练"],
  refitHint: [
    "Decisions take effect at once. A refit also weighs the whole archive anew, and you can go on working meanwhile.",
    "每个决定都会立即生效。重新训练则会依据整个文档库重算权重，其间你可以照常工作。",
  ],
  lastFit: ["Last fit", "上次训练"],
  reviewedSince: ["Reviewed since", "此后已审"],
  refitAdvised: [
    "Enough has changed for a refit to be worth it.",
    "变化已经不少，值得重新训练一次。",
  ],
  refitNow: ["Refit now", "开始重新训练"],
  refitting: ["Refitting", "正在训练"],
  refitDone: ["The refit is finished.", "重新训练已完成。"],
  history: ["Latest decisions", "最近的决定"],
  noHistory: ["No decision has been made yet.", "还没有任何决定。"],
  aDocument: ["Document", "文档"],
  wasUndone: ["Undone", "已撤销"],
};
