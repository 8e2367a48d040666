"""Which files are read, in which format, and under what name."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from eventlib.errors import InputError
from eventlib.news.messages import log
from eventlib.news.output_notes import TEXT_HEADING, is_as_written
from eventlib.news.read.files import MAX_FILE_CHARACTERS, File, unpacked
from eventlib.news.read.options import FEED_FORMATS, INPUT_FORMATS

FORMAT_OF = {f".{name}": name for name in INPUT_FORMATS}
FORMAT_OF |= {".ndjson": "jsonl", ".tab": "tsv", ".htm": "html", ".xml": "rss"}
_NAMED_AFTER_FILE = ("txt", "docx", "rtf", "html", *FEED_FORMATS)
_NOT_TEXT = (b"%PDF", b"\xd0\xcf\x11\xe0", b"PK\x03\x04")  # PDF, old Office, new Office or zip
_FEED = re.compile(rb"[^<]{0,9}(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)[\s>]")
_OUR_TEXT = (TEXT_HEADING.encode(), b"Grouped by the story model,", b"This table is a first draft")
"""A view that was redirected to a file, or written by release 0.3.0, opens as the last two do."""
_OUR_PAGE = re.compile(rb'<meta name="generator" content="eventlib"|class="eventlib tex2jax_ignore')


def folder_files(folder: Path, encoding: str | None) -> list[File]:
    """The files to read, by name. Each is called after its path within the folder."""
    names = sorted(path.relative_to(folder) for path in _files_below(folder))
    # A browser saves a page's scripts and frames in a folder beside it.
    beside = {n.with_name(f"{n.stem}_files") for n in names if n.suffix.startswith(".htm")}
    files, ignored = [], []
    for name in names:
        stem = unpacked(name).with_suffix("").as_posix()
        file = File(folder / name, str(folder / name), stem, encoding)
        is_hidden = any(part.startswith((".", "~$")) for part in name.parts)
        if is_hidden or not beside.isdisjoint(name.parents):
            continue
        if is_our_view(file) or _is_our_summary(file):
            continue
        if file.suffix in FORMAT_OF and (file.suffix != ".xml" or _is_feed(file)):
            files.append(file)
        else:
            ignored.append(name)
    if not files:
        raise InputError(f"{folder}: the folder has no {', '.join(INPUT_FORMATS)} files")
    if ignored:
        log.warning(
            f"{folder}: left out {len(ignored)} file(s) of other types, such as {ignored[0]}"
        )
    return files


def _files_below(folder: Path) -> Iterator[Path]:
    """Links to folders are followed, unless they lead back up. No folder is read twice."""
    seen, roots = set(folder.resolve().parents), [folder]
    for root in roots:  # Linked folders come last, so that files keep their plainest names.
        for parent, folders, names in os.walk(root, onerror=_tell_unreadable):
            if (real := Path(parent).resolve()) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            roots += filter(Path.is_symlink, (Path(parent, name) for name in folders))
            yield from filter(Path.is_file, (Path(parent, name) for name in names))


def _tell_unreadable(error: OSError) -> None:
    log.warning(f"{error.filename}: left out, as the folder cannot be read ({error.strerror})")


def is_our_view(file: File) -> bool:
    """Whether it is a page or a readable view that eventlib wrote, and so holds no article."""
    if file.suffix == ".txt":
        return file.opening().removeprefix(BOM_UTF8).startswith(_OUR_TEXT)
    return FORMAT_OF.get(file.suffix) == "html" and bool(_OUR_PAGE.search(file.opening()))


def _is_our_summary(file: File) -> bool:
    """The sentences that ``order`` writes bear no mark, but there is a note of the file."""
    return file.suffix == ".txt" and is_as_written(file.path)


def with_distinct_stems(files: list[File]) -> Iterator[File]:
    """Of a.html and a.txt, the text is "a" and the page "a.html". Failing that, the path tells."""
    owners: dict[str, Path] = {}
    documents = [file for file in files if FORMAT_OF.get(file.suffix) in _NAMED_AFTER_FILE]
    for file in sorted(documents, key=lambda file: file.suffix != ".txt"):
        for stem in (file.stem, file.stem + file.suffix, file.path.as_posix()):
            if owners.setdefault(stem, file.path) == file.path:
                break
    stem_of = {path: stem for stem, path in owners.items()}
    return (replace(file, stem=stem_of.get(file.path, file.stem)) for file in files)


def format_of(file: File, stated: str | None) -> str:
    """With no extension to go by, input is JSON, HTML or a feed if it opens so, or else text."""
    form = stated or FORMAT_OF.get(file.suffix)
    if form in ("txt", None) and file.start.startswith(b"{\\rtf"):
        return "rtf"
    if form in ("txt", None) and file.start.startswith(_NOT_TEXT):
        raise InputError(
            f"{file.name}: this is not plain text; if it is .docx or .xlsx, say so with "
            "--input-format, and otherwise save it as one of those"
        )
    if form or _is_feed(file):
        return form or "rss"
    lines = (line.strip() for line, _ in file.lines(MAX_FILE_CHARACTERS) if line.strip())
    first = next(lines, "")
    if first.startswith("{"):
        return "json" if first == "{" else "jsonl"
    if re.match(r"<(!doctype html|html)", first, re.IGNORECASE):
        return "html"
    return "json" if re.match(r'\[\s*(?:[{"]|$)', first) else "txt"


def _is_feed(file: File) -> bool:
    return bool(_FEED.match(file.opening().replace(b"\0", b"")))  # UTF-16 pads each letter.
