"""The labelled articles, or the sets of extracts, that a ``corpus`` parameter stands for."""

from pathlib import Path

from eventlib.corpora.cache import public_extracts
from eventlib.corpora.casie import read_casie
from eventlib.corpora.ceo import read_ceo
from eventlib.corpora.conflict import read_conflict
from eventlib.corpora.gvc import read_gvc
from eventlib.corpora.muc import read_muc
from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.corpora.sources import source_folder
from eventlib.documents import Article, Extract
from eventlib.study.corpus_choice import PUBLIC, SAMPLE, is_duc_folder, public_corpora

READERS = {
    "casie": read_casie,
    "gvc": read_gvc,
    "muc": read_muc,
    "ceo": read_ceo,
    "conflict": read_conflict,
}


def load_articles(corpus: str) -> dict[str, list[Article]]:
    """Labelled articles by corpus, for "public", "sample", one corpus's name or a file's path."""
    if corpus == SAMPLE:
        return {SAMPLE: sample_articles()}
    if names := public_corpora(corpus, "clustering"):
        return {name: READERS[name](source_folder(name)) for name in names}
    from eventlib.news.read import read_articles

    return {Path(corpus).stem: list(read_articles(corpus))}


def load_extracts(corpus: str, *, seed: int) -> dict[str, list[Extract]]:
    """Each set by its name. ``seed`` chooses between DUC 2002's two extracts of a topic.

    "public" stands for the corpora in English. CSTNews, in Portuguese, must be asked for by name.
    """
    if corpus == SAMPLE:
        extracts = sample_extracts()
        return {
            f"{SAMPLE}-{words}": [extract for extract in extracts if extract.id.endswith(words)]
            for words in ("200", "400")
        }
    if names := public_corpora(corpus, "ordering" if corpus == PUBLIC else "sorting"):
        sets: dict[str, list[Extract]] = {}
        for name in names:
            sets |= public_extracts(name)
        return sets
    path = Path(corpus)
    if is_duc_folder(path):
        from eventlib.corpora.duc import read_duc

        return read_duc(path, seed=seed)
    from eventlib.news.read import read_extracts

    return {path.stem: list(read_extracts(path))}
