"""The articles in a plain file, a Word or RTF document, or a web page."""

import re

from eventlib.errors import InputError
from eventlib.io.reading.files import MAX_LINE_CHARACTERS, File
from eventlib.io.reading.markup import page_article
from eventlib.io.reading.nexis import nexis_articles
from eventlib.io.reading.options import Options
from eventlib.io.records import Entries, Entry, Fault, Record

_TABLES = "read the cells of tables as paragraphs; if a row is an article, save the table as .xlsx"
_UNSURE = "the page marks no one clear article: check the text, and if need be paste it in a .txt"


def document_entries(file: File, form: str, options: Options) -> Entries:
    """One article, or each article of a Nexis export."""
    try:
        record, notice = _READERS[form](file)
    except (InputError, OSError) as error:
        yield Fault(f"{file.name}: {error.strerror}" if isinstance(error, OSError) else str(error))
        return
    if not (articles := nexis_articles(record["text"])):
        if notice:
            options.tell(file.name, notice)
        yield Entry(file.name, {"id": file.stem, **record})
    for number, article in enumerate(articles, 1):
        place = f"{file.name}, article {number}"
        name = f"{file.stem}-{number}" if len(articles) > 1 else file.stem
        fault = Fault(f"{place}: a Nexis article should have one body")
        yield Entry(place, {"id": name, **article}) if article["text"] else fault


def _word(file: File) -> tuple[Record, str | None]:
    from docx import Document

    # Paragraph.text would drop tracked insertions, and Document.paragraphs those in tables.
    shown = "not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)"
    with file.package("a .docx document") as stream:
        body = Document(stream).element
        lines = [
            "".join(
                "\f" * len(run.xpath("w:br[@w:type='page']")) + run.text
                for run in paragraph.xpath(f".//w:r[{shown} and not(w:rPr/w:vanish[not(@w:val)])]")
            )
            for paragraph in body.xpath(f".//w:p[{shown}]")
        ]
    return _paragraphs(lines), _TABLES if body.xpath(".//w:tbl") else None


def _rtf(file: File) -> tuple[Record, str | None]:
    from striprtf.striprtf import rtf_to_text

    code, cells = re.subn(r"(?<!\\)\\cell(?![a-z])", r"\\par", file.read())
    try:
        text = rtf_to_text(code).encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError) as error:
        raise InputError(f"{file.name}: unreadable RTF ({error}); save it as .docx") from error
    return _paragraphs(text.split("\n")), _TABLES if cells else None


def _page(file: File) -> tuple[Record, str | None]:
    record, is_sure = page_article(file.read(MAX_LINE_CHARACTERS))
    return record, None if is_sure else _UNSURE


def _paragraphs(lines: list[str]) -> Record:
    return {"text": "\n\n".join(line for line in lines if line.strip() or "\f" in line)}


_READERS = {
    "txt": lambda file: ({"text": file.read()}, None),
    "docx": _word,
    "rtf": _rtf,
    "html": _page,
}
