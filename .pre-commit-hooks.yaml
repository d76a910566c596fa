- &tag
  id: keywright-tag
  name: add suggested tags
  description: Writes suggested tags, renames and merges into the front matter of posts.
  entry: keywright tag --write
  language: python
  types_or: [markdown, mdx]
  # Hidden folders, and notes on a folder, which front matter would turn into pages.
  exclude: (?i)(^|/)(\.|(readme|licen[cs]e|changelog|contributing|summary|code_of_\w+)([._-][a-z]{2}([_-]\w+)?)?\.\w+$)
  require_serial: true
- <<: *tag
  id: keywright-check
  name: check for suggested tags
  description: Shows what keywright-tag would change, and changes nothing.
  entry: keywright tag --check
