"""The one normalisation that names, quotes and headers share."""

import hashlib
import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def clean(text: str) -> str:
    """NFKC, without invisible marks, with each run of white space as one space."""
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(text.split())


def name_key(name: str) -> str:
    """What two spellings of one name have in common: case and spacing do not count."""
    return clean(name).casefold().replace(" ", "")


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which databases and UTF-8 refuse."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")


def digest(*parts: str) -> str:
    return hashlib.sha256("\x1f".join(parts).encode(errors="surrogatepass")).hexdigest()
