export default {
  welcome: ["Drop a file here, or paste a text", "把文件拖到这里，或粘贴一段文本"],
  welcomeHint: [
    "A book or an export becomes a queue of items. Each decision you make shapes the suggestions for the next.",
    "整本书或导出文件会拆成一篇篇待审稿件。你的每个决定都会立即影响下一篇的推荐。",
  ],
  formats: [
    "Word, PDF, EPUB, Markdown, HTML, XML, Excel, CSV, JSON, subtitles, or a ZIP of them",
    "支持 Word、PDF、EPUB、Markdown、HTML、XML、Excel、CSV、JSON、字幕及其 ZIP 压缩包",
  ],
  addTexts: ["Add texts", "添加稿件"],
  addText: ["Add a text", "添加稿件"],
  pasteText: ["Paste a text", "粘贴文本"],
  chooseFiles: ["Choose files", "选择文件"],
  orFiles: ["You can also drop files anywhere on this page.", "也可以把文件拖到页面的任何位置。"],
  dropHere: ["Drop to add to the queue", "松开即可加入队列"],
  titleOptional: ["Title (optional)", "标题（可不填）"],
  text: ["Text", "正文"],
  commentsOptional: ["Readers’ comments, one a line (optional)", "读者评论，每行一条（可不填）"],
  blankText: ["The text is blank.", "正文是空的。"],
  addToQueue: ["Add to the queue", "加入队列"],
  readingFile: ["Reading {0}…", "正在读取 {0}…"],
  queued: ["1 item added.|{0} items added.", "已加入 {0} 篇。"],
  unchanged: [
    "1 item was in the queue already.|{0} items were in the queue already.",
    "{0} 篇已在队列中。",
  ],
  notRead: ["Not everything could be read", "有内容未能读取"],
  moreSkipped: ["…and {0} more.", "另有 {0} 条未列出。"],
  tooLarge: [
    "{0} is larger than {1} MB. Split it, or compress it.",
    "{0} 超过 {1} MB，请先拆分或压缩。",
  ],
  notAFile: [
    "{0} cannot be opened. If it is a folder, make a ZIP of it.",
    "无法打开 {0}。如果是文件夹，请先压缩成 ZIP。",
  ],
  textColumn: ["If the text has a column of its own, name it", "如果正文单独占一列，请填写列名"],
};
