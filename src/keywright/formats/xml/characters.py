"""Text with only the characters that XML allows."""

import re

# XML forbids these, but blogs export whatever was pasted into a post.
_CONTROL_TO_SPACE = bytes(code if code > 31 or code in b"\t\n\r" else 32 for code in range(256))
_REFERENCES = re.compile(r"(?:&#(?:x[0-9a-fA-F]{1,8}|\d{1,8});)+")
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def allowed(text: str) -> bytes:
    """The text in UTF-8, with a space for each character, or reference, that XML forbids."""
    if "&#" in text:
        text = _REFERENCES.sub(_allowed_references, text)
    return text.replace("\ufffe", " ").replace("\uffff", " ").encode().translate(_CONTROL_TO_SPACE)


def _allowed_references(run: re.Match[str]) -> str:
    """Java and .NET programs write an emoji as two references, one to each half of it."""
    numbers = run[0][2:-1].split(";&#")
    codes = (int(number[1:], 16) if number[0] == "x" else int(number) for number in numbers)
    text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)
    if not FORBIDDEN.search(text):
        return run[0]
    joined = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return "".join(f"&#{ord(sign)};" for sign in FORBIDDEN.sub(" ", joined))
