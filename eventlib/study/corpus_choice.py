"""What a notebook's ``corpus`` parameter may name."""

import glob
import sys
from pathlib import Path

from eventlib.corpora.fetch import fetch_missing
from eventlib.corpora.sample import FOLDER
from eventlib.corpora.sources import SOURCES, content_digest, is_present
from eventlib.errors import InputError

PUBLIC, SAMPLE = "public", "sample"
CORPORA_OF_TASK = {"clustering": ("casie", "gvc"), "ordering": ("spark", "ecbplus")}
STUDY_SOURCES = (*CORPORA_OF_TASK["clustering"], *CORPORA_OF_TASK["ordering"], "verbocean")


def settle_corpus(corpus: str) -> str:
    """Fetch the public corpora if asked for; if they cannot be had, say so and use the sample."""
    if corpus not in (PUBLIC, SAMPLE, *STUDY_SOURCES[:-1]) and not Path(corpus).exists():
        known = ", ".join((PUBLIC, SAMPLE, *STUDY_SOURCES[:-1]))
        raise InputError(f"corpus {corpus!r} is neither a file, a folder nor one of {known}")
    if corpus != PUBLIC:
        return corpus
    failures = fetch_missing(STUDY_SOURCES)
    for failure in failures:
        print(failure, file=sys.stderr)
    if failures:
        print("Running on the model-written sample, which is no evidence.", file=sys.stderr)
    return SAMPLE if failures else PUBLIC


def public_corpora(corpus: str, task: str) -> tuple[str, ...]:
    """The registered corpora that ``corpus`` stands for; none for the sample or a path."""
    return tuple(name for name in CORPORA_OF_TASK[task] if corpus in (PUBLIC, name))


def data_digests(corpus: str, task: str) -> dict[str, str]:
    digests = {name: SOURCES[name].digest for name in public_corpora(corpus, task)}
    if not digests:
        path = (FOLDER if corpus == SAMPLE else Path(corpus)).resolve()
        files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
        patterns = tuple(glob.escape(str(file.relative_to(path.parent))) for file in files)
        digests[path.name] = content_digest(path.parent, patterns)
    if task == "ordering" and is_present("verbocean"):
        digests["verbocean"] = SOURCES["verbocean"].digest
    return digests
