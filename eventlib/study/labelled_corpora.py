"""The labelled articles that a ``corpus`` parameter stands for."""

from pathlib import Path

from eventlib.corpora.casie import read_casie
from eventlib.corpora.ceo import read_ceo
from eventlib.corpora.conflict import read_conflict
from eventlib.corpora.gvc import read_gvc
from eventlib.corpora.muc import read_muc
from eventlib.corpora.sample import sample_articles
from eventlib.corpora.sources import source_folder
from eventlib.documents import Article
from eventlib.study.corpus_choice import SAMPLE, public_corpora

READERS = {
    "casie": read_casie,
    "gvc": read_gvc,
    "muc": read_muc,
    "ceo": read_ceo,
    "conflict": read_conflict,
}


def labelled_corpora(corpus: str) -> dict[str, list[Article]]:
    """Labelled articles by corpus, for "public", "sample", one corpus's name or a file's path."""
    if corpus == SAMPLE:
        return {SAMPLE: sample_articles()}
    if names := public_corpora(corpus, "clustering"):
        return {name: READERS[name](source_folder(name)) for name in names}
    from eventlib.news.read import read_articles

    return {Path(corpus).stem: list(read_articles(corpus))}
