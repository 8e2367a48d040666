"""What a notebook's ``corpus`` parameter may name."""

import contextlib
import glob
import sys
from collections.abc import Iterable
from pathlib import Path

from eventlib.corpora.fetch import fetch_missing
from eventlib.corpora.sample import FOLDER
from eventlib.corpora.sources import SOURCES, content_digest, is_present
from eventlib.errors import InputError

PUBLIC, SAMPLE = "public", "sample"
CORPORA_OF_TASK = {
    "clustering": ("casie", "gvc", "muc", "ceo", "conflict"),
    # Several people labelled parts of these.
    "agreement": ("muc", "ceo"),
    "ordering": ("spark", "ecbplus", "backgrounds", "mediqa"),
    # Ordering by methods that read no word, and so need no English.
    "sorting": ("spark", "ecbplus", "backgrounds", "mediqa", "cstnews"),
    "story": ("spark", "ecbplus", "storyline"),
    "incidents": ("muc", "conflict"),
}
# The tasks that run on all their corpora or on the sample, and never on one corpus alone.
NEED_SEVERAL = {"story", "incidents"}
NAMED_CORPORA = (PUBLIC, SAMPLE, *CORPORA_OF_TASK["clustering"], *CORPORA_OF_TASK["sorting"])


def check_usable(corpus: str, tasks: Iterable[str], user: str) -> None:
    """Refuse a corpus that lacks the cases for one of the ``tasks`` of ``user``, a notebook."""
    for task in tasks:
        if task not in CORPORA_OF_TASK:
            raise InputError(f"task must be one of {', '.join(CORPORA_OF_TASK)}, not {task!r}")
        if task not in tasks_served_by(corpus):
            usable = [name for name in NAMED_CORPORA if task in tasks_served_by(name)]
            raise InputError(
                f"{user} cannot use the corpus {corpus!r}, which has no cases for {task}; "
                f"choose from {', '.join(usable)}"
            )


def _check_known(corpus: str) -> None:
    if corpus not in NAMED_CORPORA and not Path(corpus).exists():
        known = ", ".join(NAMED_CORPORA)
        raise InputError(f"corpus {corpus!r} is neither a file, a folder nor one of {known}")


def settle_corpus(corpus: str) -> str:
    """Fetch what ``corpus`` needs. If a public corpus cannot be had, say so and use the sample."""
    _check_known(corpus)
    read = (name for task in CORPORA_OF_TASK for name in public_corpora(corpus, task))
    needed = list(dict.fromkeys(read))
    if public_corpora(corpus, "ordering"):
        needed.append("verbocean")
    failures = fetch_missing(needed)
    if not failures:
        return corpus
    if corpus != PUBLIC and all(map(is_present, set(needed) - {"verbocean"})):
        print(*failures, sep="\n", file=sys.stderr)
        return corpus
    notice = "Running on the model-written sample, which is no evidence. figures/ is left alone."
    print(*failures, notice, sep="\n", file=sys.stderr)
    return SAMPLE


def public_corpora(corpus: str, task: str) -> tuple[str, ...]:
    """The registered corpora that ``corpus`` stands for; none for the sample or a path."""
    return tuple(name for name in CORPORA_OF_TASK[task] if corpus in (PUBLIC, name))


def is_duc_folder(path: Path) -> bool:
    """Whether this is a copy of DUC 2002, as NIST lays it out."""
    return path.is_dir() and any(path.rglob("extracts_abstracts"))


def tasks_served_by(corpus: str) -> list[str]:
    """A path holds extracts if it starts with one, and is otherwise taken for labelled articles."""
    _check_known(corpus)
    if corpus in (PUBLIC, SAMPLE):
        return list(CORPORA_OF_TASK)
    if corpus in NAMED_CORPORA:
        alone = [task for task in CORPORA_OF_TASK if task not in NEED_SEVERAL]
        return [task for task in alone if public_corpora(corpus, task)]
    if is_duc_folder(Path(corpus)):
        return ["ordering", "sorting"]
    from eventlib.news.read import read_articles, read_extracts

    try:
        if next(read_articles(corpus)).events is not None:
            return ["clustering"]
        cause = "its first article has no 'events'"
    except (InputError, StopIteration) as error:
        cause = str(error) or "it is empty"
    with contextlib.suppress(InputError, StopIteration):
        if any(len(document.sentences) > 1 for document in next(read_extracts(corpus)).documents):
            return ["ordering", "sorting"]
    raise InputError(
        f"corpus {corpus!r} holds neither extracts nor labelled articles ({cause}); "
        "for unlabelled articles use INPUT="
    )


def path_digest(name: str | Path) -> str:
    """The digest of a file, or of all the files under a folder."""
    path = Path(name).resolve()
    if not path.exists():
        raise InputError(f"{name}: no such file or folder")
    files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
    patterns = tuple(glob.escape(str(file.relative_to(path.parent))) for file in files)
    return content_digest(path.parent, patterns)


def data_digests(corpus: str, task: str) -> dict[str, str]:
    """The digest of everything that ``task`` reads from ``corpus``, by name."""
    digests = {name: SOURCES[name].digest for name in public_corpora(corpus, task)}
    if corpus == SAMPLE:
        digests[SAMPLE] = path_digest(FOLDER)
    elif corpus not in NAMED_CORPORA:
        digests[Path(corpus).name] = path_digest(corpus)
    if task == "ordering" and is_present("verbocean"):
        digests["verbocean"] = SOURCES["verbocean"].digest
    return digests
