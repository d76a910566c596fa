"""The one cleaning of readers' comments, from any source, before they are stored or shown.

Names, addresses, telephone numbers and signatures give way to a mark, and spam is dropped.
Cleaning a second time changes nothing.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence

HIDDEN = "[…]"
"""What stands where something was taken out."""
GREETING = r"(?i:hi|hey|hello|dear|thanks|thank you|thx|cheers)"

_NAME = r"[A-Z][\w.'-]{0,20}(?: [A-Z][\w.'-]{0,20}){0,2}"
_FAREWELL = (
    r"(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)|cheers|sincerely|yours(?: \w+)?"
    r"|best|thank you|thanks (?:again|in advance)|thx|hth|此致|敬礼|祝好|谢谢|謝謝"
)
_LETTER = r"[^\W\u2e80-\u9fff]"  # Chinese runs on into an address with no space
_MAILBOX = rf"(?<!{_LETTER})(?:{_LETTER}|[.+'-]){{1,64}}"
_AT, _DOT = (rf"(?: ?[\[({{<] ?{word} ?[\])}}>] ?| {word} )" for word in ("at", "dot"))
_HANDLE = r"@(?:[a-zA-Z\d_.-]{1,30}(?: [A-Z]\w{1,20}(?=[:,]))?|\w{1,12}(?=[\s:：,，])|\w{1,3})"
_STREET = r"Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Terrace|Crescent"
_ACCOUNT = r"(?i:微信号?|qq号?|vx|wechat|whatsapp|skype|telegram)"

# Each pattern runs only on comments that hold its trigger, and bounds its repeats to stay linear.
_CUTS = [
    (trigger, re.compile(pattern, re.MULTILINE), instead)
    for trigger, pattern, instead in [
        ("[quote=", r"(?i)\[quote=[^\]\n]{1,80}\]", "[quote]"),
        ("wrote:", r"^.{0,120} wrote:[ \t]*$", HIDDEN),
        ("的发言", r"^引用.{0,40}的发言[:：]", HIDDEN),
        ("写道", r"^.{0,80}写道[:：][ \t]*$", HIDDEN),
        ("回复", r"^回复 ?@?[^\s:：，。]{1,20} ?[:：]", HIDDEN),
        ("--", r"(?s)\n-- ?\n.{0,600}\Z", f"\n{HIDDEN}"),
        ("sent from", r"(?i)sent from my [\w ]{1,40}\.?$", ""),
        ("发自", r"发自我的.{1,20}$", ""),
        ("@", rf"{_MAILBOX} ?@ ?(?:[\w-]{{1,63}}\.){{1,8}}(?:[a-zA-Z]{{2,24}}|\w\w)", HIDDEN),
        ("dot", rf"(?i){_MAILBOX}(?:{_AT}|@)(?:[\w-]{{1,63}}{_DOT}){{1,8}}[a-z]{{2,24}}", HIDDEN),
        *((f"at{mark}", rf"(?i){_MAILBOX} ?[\[({{]at\{mark} ?[\w.-]+", HIDDEN) for mark in "])}"),
        ("#", rf"{_MAILBOX}#[a-z\d]{{2,20}}\.(?:com|cn|net|org)\b", HIDDEN),
        ("@", rf"(?<!{_LETTER}){_HANDLE}", HIDDEN),
    ]
]
_NUMBERED = re.compile(
    # Links, dates, book numbers and network addresses only look like telephone numbers.
    r"(?P<kept>(?:https?://|www\.)[!-~]+|\b\d{4}-\d\d-\d\d\b|\b97[89](?:-?\d){10}\b"
    r"|\b\d{1,3}(?:\.\d{1,3}){3}\b|\b(?:(?:19|20)\d\d[ -]{1,2}){1,9}(?:19|20)\d\d\b)"
    r"|(?<![a-zA-Z\d.])(?:[+(]{0,2}\d(?:[ ()-]{0,2}\d){8,20}|\d{2,3}(?:\.\d{2,4}){2,4}(?<=\d{4})"
    r"|(?:\d\d\.){4}\d\d|\d{3}-\d{4}(?<!00)(?![\d-]))"
    rf"|\b\d{{1,5}}[a-z]? (?:[A-Z][a-z]{{1,20}} ){{1,3}}(?:{_STREET})\b"
    rf"|(?P<said>{_ACCOUNT} ?[:：是]? ?)(?=[a-zA-Z_-]{{0,20}}\d)[a-zA-Z\d_-]{{5,30}}"
)
_TWO_DIGITS = re.compile(r"\d\d|\d [A-Z]")
_GREETED = re.compile(rf"({GREETING},? ){_NAME}(?= ?(?:[,.!:]|$))|{_NAME}(?=,\n)", re.MULTILINE)
_SIGNED = re.compile(
    # A farewell, and a name beside it or a few short lines below it.
    rf"(?:[\n.!?。！？] ?(?i:{_FAREWELL})"
    rf"(?:[,，] ?{_NAME}|[,.!，。！]? ?\n\s*.{{1,40}}(?:\n\n?.{{1,70}}){{0,4}})"
    # A dash and a name.
    rf"|[\n.!?。！？ ] ?[-–—~]{{1,2}} ?(?:{_NAME}|[\u4e00-\u9fff]{{2,4}})(?:,.{{1,50}})?"
    # A name on a line of its own, and perhaps a title or an address below it.
    rf"|(?<![:\n])\n\n?{_NAME}(?<![.])(?:\n(?:[A-Z+\[]|http|www).{{0,60}}(?<![.!?])){{0,3}})\Z"
)
_SIGNATURE = f"\n\n{HIDDEN}"
_LONGEST_SIGNATURE = 320
_SURNAMES = "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何林罗羅郑鄭梁宋唐韩韓冯馮邓鄧曹"
_MAYBE_NAME = re.compile(rf"[@{_SURNAMES}]|\b[A-Z](?=[\w.'-]{{0,20}} [A-Z])")
_LONGEST_NAME = 40
_LINK = re.compile(r"https?://|www\.")
_SALES_TALK = re.compile(
    r"viagra|\bcialis|casino|payday loan|essay writing|escort|replica (?:watch|bag|hand)|porn"
    r"|buy cheap|buy now|order now|click here|promo code|discount code|free followers|earn \$"
    r"|make money (?:fast|online)|work from home|(?:visit|check out) my (?:web)?site"
    r"|加我?(?:微信|qq|vx)|代开|办证|刷单|博彩|赌场|六合彩|优惠券|日赚|月入过万|点击(?:链接|领取)"
)


class _Clean(str):
    """A comment that has been through here, and so is spared the patterns a second time."""

    __slots__ = ()


def cleaned(comments: Sequence[str], *article: str) -> list[str]:
    """One article's comments in their places, with nothing that tells who wrote them.

    Spam is left empty. Sales talk is not spam under an `article` whose texts have the same words.
    """
    if all(type(comment) is _Clean for comment in comments):
        return list(comments)
    signed = list(map(anonymous, comments))
    endings = Counter(map(_last_line, set(signed)))
    about, kept = " ".join(article).lower(), []
    for comment in signed:
        if (ending := _last_line(comment)) and endings[ending] > 1:
            comment = comment.removesuffix(ending).rstrip() + _SIGNATURE
        kept.append("" if _is_spam(comment.lower(), about) else comment)
    return list(map(_Clean, kept))


def without_names(comment: str, names: Collection[str]) -> str:
    """The comment without the names of a thread's writers, where it mentions or is signed by one.

    A name that may be an ordinary word, such as `Mark` or `Linux`, counts only after `@`.
    """
    pieces, done = [], 0
    for found in _MAYBE_NAME.finditer(comment):
        start = found.start() + (found[0] == "@")
        if found.start() < done or (
            found[0] == "@" and re.match(_LETTER, comment[start - 2 : start - 1])
        ):
            continue
        for end in range(min(start + _LONGEST_NAME, len(comment)), start + 1, -1):
            name = comment[start:end]
            if name in names and not re.match(f"{_LETTER}{{2}}", comment[end - 1 : end + 1]):
                if found[0] == "@" or " " in name or (len(name) <= 3 and not name.isascii()):
                    pieces += [comment[done : found.start()], HIDDEN]
                    done = end
                break
    return "".join([*pieces, comment[done:]])


def anonymous(comment: str) -> str:
    """The part of `cleaned` that needs no other comment."""
    comment = comment.replace("\r\n", "\n").replace("＠", "@").strip()
    folded = comment.lower()
    for trigger, pattern, instead in _CUTS:
        if trigger in folded:
            comment = pattern.sub(instead, comment)
    if _TWO_DIGITS.search(comment):
        comment = _NUMBERED.sub(
            lambda found: found["kept"] or f"{found['said'] or ''}{HIDDEN}", comment
        )
    comment = comment.strip()
    if greeting := _GREETED.match(comment):
        comment = f"{greeting[1] or ''}{HIDDEN}{comment[greeting.end() :]}"
    if not comment.endswith(_SIGNATURE):
        signature = _SIGNED.search(comment, max(0, len(comment) - _LONGEST_SIGNATURE))
        if signature:
            return comment[: signature.start() + 1].rstrip() + _SIGNATURE
    return comment


def _last_line(comment: str) -> str:
    """What would be a signature if other comments ended in it too."""
    _, newline, line = comment.rpartition("\n")
    return line if newline and line != HIDDEN and re.search(r"\w\w", line) else ""


def _is_spam(comment: str, article: str) -> bool:
    """Little but links, or sales talk that the article gave no cause for."""
    links = len(_LINK.findall(comment)) - comment.count("://www.") if "." in comment else 0
    if links >= 3 and len(comment) < 80 * links:
        return True
    if not links and len(comment) > 300:
        return False
    pitches = [pitch for pitch in set(_SALES_TALK.findall(comment)) if pitch not in article]
    return len(pitches) + bool(links) >= 2
