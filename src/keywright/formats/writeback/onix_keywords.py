"""Keywords into an ONIX product, where its schema has them and within the advised length."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from xml.sax.saxutils import escape, quoteattr

from keywright.formats.catalogues.onix import (
    KEYWORDS,
    MACHINE_SOURCE,
    SHORT_TAGS,
    children,
    machine_made,
    subjects,
    value,
)
from keywright.formats.writeback.edits import Edit, insertion, list_ending
from keywright.formats.writeback.layout import Layout, New
from keywright.formats.xml.parsing import Element, local

_LONGEST = {3: 500, 2: 100}
"""By version, the characters that EDItEUR advises for all of a product's keywords."""
# What may follow `Subject` in its parent, by reference name and short tag.
_LATER = (
    "nameassubject audiencecode b073 audience audiencerange audiencedescription b207 complexity "
    "personassubject corporatebodyassubject b071 placeassubject b072 usschoolgrade b189 "
    "interestage b190 annotation d100 maindescription d101 othertext reviewquote e110 "
    "coverimageformatcode f111 mediafile productwebsite prizesdescription g124 prize contentitem "
    "imprintname b079 imprint publishername b081 publisher cityofpublication b209 "
    "countryofpublication b083 copublishername b084 sponsorname b085 originalpublisher b240 "
    "publishingstatus b394 announcementdate b086 tradeannouncementdate b362 publicationdate b003 "
    "copyrightstatement copyrightyear b087 yearfirstpublished b088 salesrights notforsale "
    "salesrestriction height c096 width c097 thickness c098 weight c099 measure dimensions c258 "
    "replacedbyisbn h130 replacedbyean13 h131 alternativeformatisbn h132 alternativeformatean13 "
    "h133 alternativeproductisbn h163 alternativeproductean13 h164 relatedproduct outofprintdate "
    "h134 supplydetail marketrepresentation promotioncampaign k165 promotioncontact k166 "
    "initialprintrun k167 reprintdetail k309 copiessold k168 bookclubadoption k169"
)
_AFTER_SUBJECTS = frozenset(_LATER.split())
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_TOO_LONG = "beyond the length that ONIX advises"


def into_onix(layout: Layout, product: Element, keywords: Sequence[str], scheme: str = "") -> Edit:
    """Adds to the product's list of keywords, since many retailers read only one.

    The list's `sourcename` names what was added, as no single keyword of it can be marked.
    """
    scheme = scheme.upper() if scheme.upper() in KEYWORDS else KEYWORDS[0]
    detail = children(product, "DescriptiveDetail")
    if not detail and children(product, "CollateralDetail"):
        return Edit(0, 0, "", keywords, "meant for an update that has no DescriptiveDetail")
    own = [each for each in subjects(product) if value(each, "SubjectSchemeIdentifier") == scheme]
    held = [children(each, "SubjectHeadingText") or children(each, "SubjectCode") for each in own]
    lists = [texts[0] for texts in held if texts]
    # Each keyword takes two more characters, for the separator before it.
    room = _LONGEST[3 if detail else 2] + 2 - sum(len(each.text or "") + 2 for each in lists)
    ends = accumulate(len(keyword) + 2 for keyword in keywords)
    fitting = [keyword for keyword, end in zip(keywords, ends, strict=True) if end <= room]
    edit = _added(layout, (detail or [product])[0], lists, fitting, scheme)
    if beyond := keywords[len(fitting) :]:
        return replace(edit, left_out=[*edit.left_out, *beyond], why=_TOO_LONG)
    return edit


def _added(
    layout: Layout, parent: Element, lists: list[Element], keywords: Sequence[str], scheme: str
) -> Edit:
    listing = next((each for each in lists if len(lists) == 1 or ";" in (each.text or "")), None)
    if listing is not None:
        ending, left_out = list_ending((listing.text or "").strip(), keywords, None)
        extent = layout.extents[listing]
        if not ending:
            return insertion(0, "", left_out)
        written = layout.text[extent.inner : extent.inner_end].rstrip()
        opening = layout.text[extent.start : extent.inner].rstrip("/> \t\r\n")
        others = _ATTRIBUTE.sub(lambda found: found[0] * (found[1] != "sourcename"), opening)
        mark = _mark([word for word in keywords if word not in left_out], listing)
        marked = f"{others}{mark}>{written}{escape(ending)}"
        if extent.inner == extent.end:  # It was written `<b070/>`.
            marked += f"</{extent.name}>"
        return Edit(extent.start, extent.inner + len(written), marked, left_out)
    short = local(parent).islower()

    def named(name: str) -> str:
        return layout.prefixed(parent, SHORT_TAGS.get(name, name.lower()) if short else name)

    joined, left_out = list_ending("", keywords, None)
    # A product that has a composite for each keyword gets more of those.
    texts = (
        [word for word in keywords if word not in left_out] if lists else [joined] * bool(joined)
    )
    holder = layout.name(lists[-1]) if lists else named("SubjectHeadingText")
    identifier = New(named("SubjectSchemeIdentifier"), scheme)
    new = [
        New(named("Subject"), [identifier, New(holder, escape(text), _mark([text]))])
        for text in texts
    ]
    later = [at for at, child in enumerate(parent) if local(child).lower() in _AFTER_SUBJECTS]
    before = children(parent, "Subject") or list(parent)[: min(later, default=len(parent))]
    return replace(layout.inside(parent, new, before[-1] if before else None), left_out=left_out)


def _mark(keywords: Sequence[str], listing: Element | None = None) -> str:
    """The attribute that names these keywords as a machine's, after all that it said before."""
    source = "" if listing is None else listing.get("sourcename", "")
    earlier = [] if listing is None else machine_made(listing)
    others = MACHINE_SOURCE.sub("", source) if earlier else source and f"{source}; "
    names = "; ".join([*earlier, *keywords])
    return f" sourcename={quoteattr(f'{others}Keywright ({names})')}"
