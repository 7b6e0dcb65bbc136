"""The zip archive of an Office file: its parts and the links between them.

The libraries' own loaders refuse a whole file for one dangling link, one damaged part or strict
OOXML, and unpack every picture. So parts are fetched here, one at a time, and handed to them.
"""

import posixpath
import re
import zipfile
from collections.abc import Callable
from io import BytesIO
from typing import IO, NamedTuple, TypeAlias
from urllib.parse import unquote

from lxml import etree

from opsgraph.importers.readers.limits import (
    MAX_NESTING,
    MAX_TREE_BYTES,
    MAX_UNPACKED_BYTES,
    check_limit,
    check_nesting,
)

Element: TypeAlias = etree._Element
Parser = Callable[[bytes], Element]

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)(?=[\"'])")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/\2"


class Link(NamedTuple):
    kind: str  # the last word of the relationship's type: "slide", "comments"
    target: str


def parse_xml(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def is_on(flag: str | None) -> bool:
    return flag in ("1", "true", "on")


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(BytesIO(data))
        self._members = {_key(member.filename): member for member in self._archive.infolist()}
        self._links: dict[str, dict[str, Link]] = {}
        self._unpacked = 0
        markup = (m for key, m in self._members.items() if key.endswith((".xml", ".rels", ".bin")))
        check_limit(sum(m.file_size for m in markup), MAX_UNPACKED_BYTES, "unpacked bytes")

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    @property
    def is_encrypted(self) -> bool:
        return any(member.flag_bits & 1 for member in self._members.values())

    def size(self, name: str) -> int:
        return self._members[_key(name)].file_size

    def open(self, name: str) -> IO[bytes]:
        """Unpacking stops at the size that the archive declares, so that size can be trusted."""
        self._unpacked += self.size(name)  # one part can be linked any number of times
        check_limit(self._unpacked, MAX_UNPACKED_BYTES, "unpacked bytes")
        return self._archive.open(self._members[_key(name)])

    def read(self, name: str) -> bytes:
        with self.open(name) as stream:
            return stream.read(self.size(name))

    def xml(self, name: str, parse: Parser = parse_xml) -> Element:
        """A part's tree, with strict namespaces turned into the usual ones."""
        check_limit(self.size(name), MAX_TREE_BYTES, "bytes of XML in one part")
        try:
            return parse(_STRICT.sub(_TRANSITIONAL, self.read(name)))
        except etree.XMLSyntaxError as error:
            if "Excessive depth" in str(error):  # the parser's own limit lies beyond ours
                check_nesting(MAX_NESTING + 1)
            raise

    def links(self, name: str) -> dict[str, Link]:
        """What a part refers to, by relationship id. The package itself has the name ""."""
        if name not in self._links:
            folder, file = posixpath.split(name)
            listing = posixpath.join(folder, "_rels", f"{file}.rels")
            found = self.xml(listing).iter("{*}Relationship") if listing in self else ()
            self._links[name] = {
                link.get("Id", ""): Link(
                    link.get("Type", "").rpartition("/")[2],
                    _resolve(folder, link.get("Target", "")),
                )
                for link in found
                if link.get("TargetMode") != "External"
            }
        return self._links[name]

    def linked(self, name: str, *kinds: str) -> list[str]:
        return [link.target for link in self.links(name).values() if link.kind in kinds]

    def target(self, name: str, element: Element, attribute: str = "id") -> str:
        """The part that an element of the part `name` refers to."""
        return self.links(name)[element.get(R + attribute, "")].target


def _resolve(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()
