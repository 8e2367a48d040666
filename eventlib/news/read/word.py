"""The text that a Word document shows.

python-docx and mammoth both read hidden text and part a drop capital from its word, and each loses
more besides, so we walk the XML.
"""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from eventlib.errors import InputError
from eventlib.news.read.files import File

# A Fallback repeats a text box for older programs, and pPr holds the tab stops.
_NOT_SHOWN = {"del", "moveFrom", "Fallback", "pPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_BREAKS = {"page": "\f", "column": " "}


def word_text(file: File) -> tuple[str, bool]:
    """The paragraphs, with an empty line after each, and whether the document has a table."""
    with file.package("a .docx document") as stream, zipfile.ZipFile(stream) as archive:
        links = fromstring(archive.read("_rels/.rels"))
        [main] = (link for link in links if link.attrib["Type"].endswith("/officeDocument"))
        document = fromstring(archive.read(main.attrib["Target"].lstrip("/")))
        has_styles = "word/styles.xml" in archive.namelist()
        styles = fromstring(archive.read("word/styles.xml")) if has_styles else Element("styles")
        if document.find(".//{*}altChunk") is not None:
            raise InputError(
                f"{file.name}: another file is embedded in it; open it in Word and save it, "
                "which makes that file's text part of the document"
            )
        has_table = document.find(".//{*}tbl") is not None
        return "".join(_shown(document, _hidden_styles(styles), [])), has_table


def _hidden_styles(styles: Element) -> set[str | None]:
    """The ids of the styles that hide text, or are based on one that does and do not undo that."""
    by_id = {_attribute(style, "styleId"): style for style in styles}
    by_id.pop(None, None)
    hidden = {name for name, style in by_id.items() if _is_hidden(style, set())}
    base_of = {
        name: _attribute(style.find("{*}basedOn"), "val")
        for name, style in by_id.items()
        if style.find("{*}rPr/{*}vanish") is None
    }
    while heirs := {name for name, base in base_of.items() if base in hidden} - hidden:
        hidden |= heirs
    return hidden


def _shown(node: Element, hidden_styles: set[str | None], boxes: list[Element]) -> Iterator[str]:
    """A text box waits in ``boxes`` for the end of the paragraph that it is anchored in."""
    for child in node:
        tag = child.tag.rpartition("}")[2]
        if tag in _NOT_SHOWN or tag == "r" and _is_hidden(child, hidden_styles):
            continue
        if tag == "t":
            yield child.text or ""
        elif tag == "br":
            yield _BREAKS.get(_attribute(child, "type") or "", "\n")
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag == "txbxContent":
            boxes.append(child)
        elif tag != "p":
            yield from _shown(child, hidden_styles, boxes)
        elif _attribute(child.find("{*}pPr/{*}pStyle"), "val") not in hidden_styles:
            its_boxes: list[Element] = []
            yield from _shown(child, hidden_styles, its_boxes)
            if its_boxes or not _runs_on(child):
                yield "\n\n"
            for box in its_boxes:
                yield from _shown(box, hidden_styles, [])


def _is_hidden(node: Element, hidden_styles: set[str | None]) -> bool:
    if (vanish := node.find("{*}rPr/{*}vanish")) is not None:
        return _attribute(vanish, "val") not in ("0", "false", "off")
    return _attribute(node.find("{*}rPr/{*}rStyle"), "val") in hidden_styles


def _runs_on(paragraph: Element) -> bool:
    """Whether it is only a drop capital, or the mark that ends it is deleted or hidden."""
    if (settings := paragraph.find("{*}pPr")) is None:
        return False
    is_capital = _attribute(settings.find("{*}framePr"), "dropCap") in ("drop", "margin")
    return is_capital or settings.find("{*}rPr/{*}del") is not None or _is_hidden(settings, set())


def _attribute(node: Element | None, name: str) -> str | None:
    attributes = {} if node is None else node.attrib
    return next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), None)
