"""Subject schemes: the code by which MARC knows each, and the URIs of its concepts."""

import re

BY_INDICATOR = {"0": "lcsh", "1": "cyac", "2": "mesh", "3": "nal", "5": "cash", "6": "rvm"}
"""The schemes that a subject's second indicator names in MARC 21. Others are named in $2."""

_BY_ADDRESS = {
    "id.loc.gov/authorities/subjects/": "lcsh",
    "id.loc.gov/authorities/childrenssubjects/": "cyac",
    "id.loc.gov/vocabulary/graphicmaterials/": "lctgm",
    "id.nlm.nih.gov/mesh/": "mesh",
    "lod.nal.usda.gov/nalt/": "nal",
    "id.worldcat.org/fast/": "fast",
    "d-nb.info/gnd/": "gnd",
    "zbw.eu/stw/": "stw",
    "www.yso.fi/onto/yso/": "yso",
    "aims.fao.org/aos/agrovoc/": "agrovoc",
    "vocab.getty.edu/aat/": "aat",
    "vocabularies.unesco.org/thesaurus/": "unescot",
    "homosaurus.org/": "homoit",
    "astrothesaurus.org/uat/": "uat",
    "www.wikidata.org/entity/": "wikidata",
}
_NUMBERS = {
    re.compile(r"\(OCoLC\)fst0*(\d+)"): "http://id.worldcat.org/fast/",
    re.compile(r"\(DE-588\)([\dX-]+)"): "https://d-nb.info/gnd/",
}


def scheme_of(uri: str) -> str:
    """The code of the scheme that has this concept, if it is a well-known one."""
    address = uri.partition("://")[2].lower()
    return next((code for start, code in _BY_ADDRESS.items() if address.startswith(start)), "")


def uri_of(identifier: str) -> str:
    """The URI that a subject's identifier is or stands for, as its thesaurus writes it."""
    identifier = identifier.removeprefix("(uri)").strip()
    if identifier.startswith(("http://", "https://")):
        return identifier.replace("https://id.loc.gov/", "http://id.loc.gov/")
    numbers = ((home, form.fullmatch(identifier)) for form, home in _NUMBERS.items())
    return next((home + found[1] for home, found in numbers if found), "")
