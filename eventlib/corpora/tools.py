"""Get the two language resources that pip cannot: WordNet and spaCy's English model."""

import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from eventlib.corpora.fetch import fetch_missing, is_offline
from eventlib.corpora.sources import SOURCES, data_folder
from eventlib.errors import InputError, MissingResourceError

SPACY_MODEL = "en_core_web_sm"
_PROXY_OPT_IN = "NLTK_ALLOW_PROXIED_URLOPEN"


def fetch_named(names: Iterable[str]) -> list[str]:
    """Fetch sources and tools, or everything if none is named. Returns a line for each failure."""
    names = list(names) or [*SOURCES, "tools"]
    if unknown := [name for name in names if name not in (*SOURCES, *TOOLS, "tools")]:
        known = ", ".join((*SOURCES, "tools", *TOOLS))
        raise InputError(f"there is nothing called {unknown[0]!r} to fetch; choose from {known}")
    failures = fetch_missing(name for name in names if name in SOURCES)
    for name, fetch in TOOLS.items():
        if name in names or "tools" in names:
            try:
                fetch()
            except MissingResourceError as error:
                failures.append(f"Could not get {name}: {error}")
    return failures


def fetch_wordnet() -> None:
    """Download WordNet unless it already loads. It appears whole or not at all."""
    import nltk

    from eventlib.corpora.wordnet import load_wordnet

    try:
        load_wordnet()
    except MissingResourceError:
        _announce("WordNet 3.0, Princeton University. Terms: the WordNet licence")
    else:
        return
    folder = data_folder() / "nltk_data"
    if not _is_writable(folder):
        folder = Path(nltk.downloader.Downloader().default_download_dir())
    try:
        (folder / "corpora").mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".wordnet-") as scratch:
            with _without_idle_proxy_variables():
                nltk.download("wordnet", download_dir=scratch, quiet=True, raise_on_error=True)
            Path(scratch, "corpora", "wordnet.zip").replace(folder / "corpora" / "wordnet.zip")
    except (OSError, ValueError, SyntaxError) as error:
        if _PROXY_OPT_IN in str(error):
            raise MissingResourceError(
                "NLTK downloads through a proxy only with your consent: if you trust yours, "
                f"run this again with {_PROXY_OPT_IN}=1 set"
            ) from error
        raise MissingResourceError(" ".join(str(error).split())) from error


@contextmanager
def _without_idle_proxy_variables() -> Iterator[None]:
    """NLTK 3.10.3 takes any variable, even no_proxy, for a proxy. Hide them if there is none.

    With a proxy for the web, nothing is hidden, and NLTK's refusal stands.
    """
    has_proxy = {"http", "https"} & urllib.request.getproxies().keys()
    names = [name for name in os.environ if name.lower().endswith("_proxy") and not has_proxy]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


def fetch_spacy_model() -> None:
    """Install the model with spaCy's own download, unless it is installed."""
    if find_spec(SPACY_MODEL):
        return
    _announce(f"spaCy's {SPACY_MODEL}, Explosion. Terms: MIT")
    command = [sys.executable, "-m", "spacy", "download", SPACY_MODEL]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if run.returncode:
        said = (run.stderr.strip() or run.stdout.strip() or f"status {run.returncode}").splitlines()
        raise MissingResourceError(f"`python -m spacy download {SPACY_MODEL}` failed: {said[-1]}")


TOOLS: dict[str, Callable[[], None]] = {"wordnet": fetch_wordnet, "spacy-model": fetch_spacy_model}


def _announce(what: str) -> None:
    if is_offline():
        raise MissingResourceError("it is not installed and EVENTLIB_OFFLINE is set")
    print(f"Fetching {what}.", file=sys.stderr)


def _is_writable(folder: Path) -> bool:
    folder = folder.resolve()
    return os.access(next(path for path in (folder, *folder.parents) if path.exists()), os.W_OK)
