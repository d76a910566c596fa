"""Chinese radicals that stand in for the characters which they look like, as in many PDFs."""

import re
import unicodedata

_RADICAL = re.compile("[\u2e80-\u2fdf]")
# From U+2E80 on, as Unicode's property Equivalent_Unified_Ideograph has them. NFKC lacks these.
_SUPPLEMENT = (
    "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\u2e9a旡日月歺母"
    "民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹"
    "艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠"
    "饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_CHARACTERS = dict(enumerate(_SUPPLEMENT, 0x2E80)) | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)
}


def without_radicals(text: str) -> str:
    """The text with `⻛⼒` as `风力`. It keeps its length."""
    if text.isascii() or not _RADICAL.search(text):
        return text
    # One radical serves for both 户 and 戶, so the script of the rest of the text decides.
    if "⼾" in text and len(text.encode("gb2312", "ignore")) > len(text.encode("big5", "ignore")):
        text = text.replace("⼾", "户")
    return text.translate(_CHARACTERS)
