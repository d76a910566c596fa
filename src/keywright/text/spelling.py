"""British spelling made American, so that the two compare equal. The result is never shown."""

import re

# Each starts with a literal, which lets the search skip ahead. A rule may overreach, as in
# `contor`, since it does so in every text alike.
_RULES = [
    (re.compile(british), american)
    for british, american in (
        (r"our(?:(?<=\w{6})|(?<=odour))(?=s?\b|ed\b|er|a[bl]|ing|ful|hood|it|ism|less|y\b)", "or"),
        (
            r"is(?<=\w\w\w[^\Waouvw]is)(?<!pris|ecis|rcis|ncis)(?<!romis|remis|ertis|nchis)"
            r"(?=ation|ing\b|e[drs]?\b|ers\b)",
            "iz",
        ),
        (r"lys(?=ing\b|e[dr]?\b|ers\b)", "lyz"),
        (r"re(?<=\w\w[bt]re)(?<!timbre)(?=s?\b)", "er"),
        (r"logue(?<=\w{8})(?=s?\b)", "log"),
        (r"ell(?:(?<=\w{6})|(?<=fuell))(?=ing\b|ed\b|[eo]rs?\b|ery\b)(?<!spell|shell|tsell)", "el"),
        (r"ence(?<=defence|offence|licence)", "ense"),
        (r"ae(?<=\wae)(?=[dmst]\w\w|o[ln])", "e"),
        (r"oe(?=tus|tal|strog|sophag|dema|a\b)", "e"),
        (r"gramme(?=s?\b)", "gram"),
    )
]
_WORDS = {
    "aeroplane": "airplane",
    "ageing": "aging",
    "aluminium": "aluminum",
    "artefact": "artifact",
    "cheque": "check",
    "enrolment": "enrollment",
    "grey": "gray",
    "judgement": "judgment",
    "manoeuvre": "maneuver",
    "mould": "mold",
    "plough": "plow",
    "practise": "practice",
    "sceptic": "skeptic",
    "scepticism": "skepticism",
    "sulphate": "sulfate",
    "sulphur": "sulfur",
    "tyre": "tire",
    "yoghurt": "yogurt",
}
_WORD = re.compile(rf"\b(?:{'|'.join(_WORDS)})(?=s?\b)")


def american(text: str) -> str:
    """Lower-case English words in American spelling."""
    text = _WORD.sub(lambda found: _WORDS[found[0]], text)
    for british, replacement in _RULES:
        text = british.sub(replacement, text)
    return text
