"""Comments cut down to their writers' own words: no quotations, names, addresses or spam."""

import re
from collections import Counter
from dataclasses import replace

from keywright.records import Document

_NAME = r"[A-Z][\w.'-]{0,20}(?: [A-Z][\w.'-]{0,20}){0,2}"
_GREETING = r"(?i:hi|hey|hello|dear|thanks|thank you|thx|cheers)"
_FAREWELL = (
    r"(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)|cheers|sincerely|yours(?: \w+)?"
    r"|best|thank you|thanks (?:again|in advance)|thx|hth|此致|敬礼|祝好|谢谢|謝謝"
)

_LETTER = r"[^\W\u2e80-\u9fff]"  # Chinese runs on into an address with no space
_MAILBOX = rf"(?<!{_LETTER})(?:{_LETTER}|[.+'-]){{1,64}}"
_AT, _DOT = (rf"(?: ?[\[({{<] ?{word} ?[\])}}>] ?| {word} )" for word in ("at", "dot"))
_HANDLE = r"@(?:[a-zA-Z\d_.-]{1,30}(?: [A-Z]\w{1,20}(?=[:,]))?|\w{1,12}(?=[\s:：,，])|\w{1,3})"
HIDDEN = "[…]"

# Each pattern runs only on comments that hold its trigger, and bounds its repeats to stay linear.
_CUTS = [
    (trigger, re.compile(pattern, re.MULTILINE), instead)
    for trigger, pattern, instead in [
        ("</", r"(?is)<blockquote\b(?:(?!<blockquote).)*?</blockquote>", ""),
        ("[/", r"(?is)\[quote\b(?:(?!\[quote).)*?\[/quote\]", ""),
        (">", r"^[ \t]{0,8}>.*", ""),
        ("&gt;", r"^[ \t]{0,8}&gt;.*", ""),
        ("wrote:", r"^.{0,120} wrote:[ \t]*$", ""),
        ("的发言", r"^引用.{0,40}的发言[:：]", ""),
        ("写道", r"^.{0,80}写道[:：][ \t]*$", ""),
        ("回复", r"^回复 ?@?[^\s:：，。]{1,20} ?[:：]", ""),
        ("--", r"(?s)\n-- ?\n.{0,600}\Z", ""),
        ("sent from", r"(?i)sent from my [\w ]{1,40}\.?$", ""),
        ("发自", r"发自我的.{1,20}$", ""),
        ("@", rf"{_MAILBOX} ?@ ?(?:[\w-]{{1,63}}\.){{1,8}}(?:[a-zA-Z]{{2,24}}|\w\w)", HIDDEN),
        ("dot", rf"(?i){_MAILBOX}(?:{_AT}|@)(?:[\w-]{{1,63}}{_DOT}){{1,8}}[a-z]{{2,24}}", HIDDEN),
        *((f"at{mark}", rf"(?i){_MAILBOX} ?[\[({{]at\{mark} ?[\w.-]+", HIDDEN) for mark in "])}"),
        ("#", rf"{_MAILBOX}#[a-z\d]{{2,20}}\.(?:com|cn|net|org)\b", HIDDEN),
        ("@", rf"^(?:{_HANDLE}[:,：， ]{{0,3}})+", ""),
        ("@", rf"(?<!{_LETTER}){_HANDLE}", HIDDEN),
    ]
]
_GREETED = re.compile(rf"{_GREETING},? {_NAME} ?(?:[,.!:]|$)|{_NAME},(?=\n)", re.MULTILINE)
_SIGNED = re.compile(
    # A farewell, and a name beside it or a few short lines below it.
    rf"(?:[\n.!?。！？] ?(?i:{_FAREWELL})"
    rf"(?:[,，] ?{_NAME}|[,.!，。！]? ?\n\s*.{{1,40}}(?:\n\n?.{{1,70}}){{0,4}})"
    # A dash and a name.
    rf"|[\n.!?。！？ ] ?[-–—~]{{1,2}} ?(?:{_NAME}|[\u4e00-\u9fff]{{2,4}})(?:,.{{1,50}})?"
    # A name on a line of its own, and perhaps a title or an address below it.
    rf"|(?<![:\n])\n\n?{_NAME}(?<![.])(?:\n(?:[A-Z+\[]|http|www).{{1,60}}(?<![.!?])){{0,3}})\Z"
)
_LONGEST_SIGNATURE = 320
_LINK = re.compile(r"https?://|www\.")
_SALES_TALK = re.compile(
    r"viagra|cialis|casino|payday loan|essay writing|escort|replica (?:watch|bag|hand)|porn"
    r"|buy cheap|buy now|order now|click here|promo code|discount code|free followers|earn \$"
    r"|make money (?:fast|online)|work from home|(?:visit|check out) my (?:web)?site"
    r"|加我?(?:微信|qq|vx)|代开|办证|刷单|博彩|赌场|六合彩|优惠券|日赚|月入过万|点击(?:链接|领取)"
)


def tidied(document: Document) -> Document:
    """The document with its comments in their places, those that say nothing of their own empty."""
    if not document.comments:
        return document
    signed = [_unsigned(_own_words(comment)) for comment in document.comments]
    endings = Counter(_last_line(comment) for comment in set(signed))
    article = f"{document.title} {document.text}".lower()
    comments, seen = [], set()
    for comment in signed:
        ending = _last_line(comment)
        own = comment.removesuffix(ending) if endings[ending] > 1 else comment
        folded = own.lower()
        comments.append("" if folded in seen or _is_spam(folded, article) else own)
        seen.add(folded)
    return replace(document, comments=comments)


def _own_words(comment: str) -> str:
    comment = comment.replace("\r\n", "\n").replace("＠", "@")
    folded = comment.lower()
    for trigger, pattern, instead in _CUTS:
        if trigger in folded:
            comment = pattern.sub(instead, comment)
    comment = comment.strip()
    greeting = _GREETED.match(comment)
    return comment[greeting.end() :].lstrip() if greeting else comment


def _unsigned(comment: str) -> str:
    signature = _SIGNED.search(comment, max(0, len(comment) - _LONGEST_SIGNATURE))
    return comment[: signature.start() + 1].rstrip() if signature else comment


def _last_line(comment: str) -> str:
    """What would be a signature if other comments ended in it too."""
    _, newline, line = comment.rpartition("\n")
    return line if newline else ""


def _is_spam(comment: str, article: str) -> bool:
    """Little but links, or sales talk that the article gave no cause for."""
    links = len(_LINK.findall(comment)) if "://" in comment or "www." in comment else 0
    if links >= 3 and len(comment) < 80 * links:
        return True
    if not links and len(comment) > 300:
        return False
    pitches = [pitch for pitch in set(_SALES_TALK.findall(comment)) if pitch not in article]
    return len(pitches) + bool(links) >= 2
