"""Tell a file's format from its bytes, and hand it to its reader or say why there is none."""

import re
from io import BytesIO

from lxml import etree

from opsgraph.document import Document
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers.draft import panics_as_errors
from opsgraph.importers.readers.limits import ENCRYPTED, MAX_FILE_BYTES, check_limit
from opsgraph.importers.readers.package import Package, local_name

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SAVE_AS_OFFICE = "Save it as .docx, .xlsx or .pptx, and import that."
_SAVE_AS_XLSX = "Open it in Excel, save it as .xlsx, and import that."

_DAMAGED = (
    "The file is damaged or cut short.",
    "Copy it again from its source, or let Office repair it and save it anew.",
)
_PROTECTED = (
    "The file is encrypted by document security (DRM) software.",
    "Export a decrypted copy, without password or protection, and import that.",
)
_HANGUL = (
    "This is a Hangul (HWP) document.",
    "Save it as .docx in Hancom Office, and import that.",
)
_UNKNOWN = (
    "This is not a Word, PowerPoint or Excel file, or document security (DRM) software wraps it.",
    "Import the original, or a decrypted copy.",
)
_BY_OPENING = (
    (rb"%PDF", ("This is a PDF file.", "Import the Office file that it was made from.")),
    (rb"\{\\rtf", ("This is an RTF file.", "Open it in Word, save it as .docx, and import that.")),
    (rb"HWP Document", _HANGUL),
    (rb"SCDSA|(?s:.{0,64})(?:DRMONE|NASCA|Fasoo|MarkAny|DOCUMENT ?SAFER)", _PROTECTED),
    (rb"(?:\xef\xbb\xbf)?\s*(?:<|MIME-Version)", ("This is an HTML or XML file.", _SAVE_AS_OFFICE)),
    (rb"\xff\xfe|[^\x00-\x08\x0e-\x1f]+\Z", ("This is a plain text or CSV file.", _SAVE_AS_XLSX)),
)
_BY_OLE_STREAM = {
    "\x06DataSpaces/DataSpaceInfo/DRMEncryptedDataSpace": _PROTECTED,
    "EncryptedPackage": ENCRYPTED,
    "\x05HwpSummaryInformation": _HANGUL,
    "WordDocument": (
        "This is an old Word file (.doc).",
        "Open it in Word, save it as .docx, and import that.",
    ),
    "PowerPoint Document": (
        "This is an old PowerPoint file (.ppt).",
        "Open it in PowerPoint, save it as .pptx, and import that.",
    ),
}


def read_unmasked(data: bytes) -> Document:
    check_limit(len(data), MAX_FILE_BYTES, "bytes")
    try:
        with panics_as_errors():
            return _read(data)
    except UnreadableFileError:
        raise
    except MemoryError:
        raise UnreadableFileError(
            "There is not enough memory to read the file.", "Split it, and import it again."
        ) from None
    except Exception as error:
        raise UnreadableFileError(*_DAMAGED) from error


def _read(data: bytes) -> Document:
    if not data:
        raise UnreadableFileError("The file is empty.", "Copy it again from its source.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_package(Package(data))
    if data.startswith(_OLE):
        return _read_compound_file(data)
    reasons = (reason for opening, reason in _BY_OPENING if re.match(opening, data[:1024]))
    raise UnreadableFileError(*next(reasons, _UNKNOWN))


def _read_compound_file(data: bytes) -> Document:
    from olefile import OleFileIO

    with OleFileIO(BytesIO(data)) as container:
        for name in filter(container.exists, ("Workbook", "Book")):
            from opsgraph.importers.readers.excel.xls import read_xls

            check_limit(container.get_size(name), MAX_FILE_BYTES, "bytes")
            return read_xls(container.openstream(name).read())
        reasons = (reason for name, reason in _BY_OLE_STREAM.items() if container.exists(name))
        raise UnreadableFileError(*next(reasons, _UNKNOWN))


def _read_package(package: Package) -> Document:
    if package.is_encrypted:
        raise UnreadableFileError(*ENCRYPTED)
    main = next(iter(package.linked("", "officeDocument")), None)
    if main is None:
        return _read_other_archive(package)
    if main.endswith(".bin"):
        from opsgraph.importers.readers.excel.xlsb import read_xlsb

        return read_xlsb(package, main)
    kind = _root_name(package, main)
    if kind == "workbook":
        from opsgraph.importers.readers.excel.xlsx import read_xlsx

        return read_xlsx(package, main)
    if kind == "document":
        from opsgraph.importers.readers.word.body import read_word

        return read_word(package, main)
    if kind == "presentation":
        from opsgraph.importers.readers.powerpoint import read_powerpoint

        return read_powerpoint(package, main)
    raise UnreadableFileError(*_DAMAGED)


def _root_name(package: Package, name: str) -> str:
    with package.open(name) as stream:
        opening = etree.iterparse(stream, ("start",), resolve_entities=False, recover=True)
        return local_name(next(opening)[1])


def _read_other_archive(package: Package) -> Document:
    media_type = package.read("mimetype") if "mimetype" in package else b""
    if b"hwp" in media_type:
        raise UnreadableFileError(*_HANGUL)
    if b"opendocument.spreadsheet" in media_type:
        from opsgraph.importers.readers.excel.ods import read_ods

        return read_ods(package)
    if b"opendocument" in media_type:
        raise UnreadableFileError("This is an OpenDocument text or slide file.", _SAVE_AS_OFFICE)
    if "[Content_Types].xml" in package:
        raise UnreadableFileError(*_DAMAGED)
    raise UnreadableFileError(
        "This is a zip archive, not a Word, PowerPoint or Excel file.",
        "Unpack it, and import the files in it.",
    )
