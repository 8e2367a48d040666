"""The sets of extracts that a ``corpus`` parameter stands for."""

from pathlib import Path

from eventlib.corpora.cache import public_extracts
from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Extract
from eventlib.study.corpus_choice import PUBLIC, SAMPLE, is_duc_folder, public_corpora


def extract_sets(corpus: str, *, seed: int) -> dict[str, list[Extract]]:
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
