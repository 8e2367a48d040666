"""The learned clusterer as a method of the study: quick fits, and measures of its errors."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import combinations
from typing import Any

import pandas as pd

from eventlib.clustering.grouping import Grouping
from eventlib.documents import Article
from eventlib.metrics.pairs import b_cubed_f1
from eventlib.news.commands.clusterers import load_cluster_model
from eventlib.news.learned.clustering.decoder import Decoder
from eventlib.news.learned.clustering.fit import fit_evidence, folds_of
from eventlib.news.learned.clustering.fit_decoder import LabelledReading, fit_decoder
from eventlib.news.learned.clustering.lexicon import Keywords, TriggerEvidence, TriggerLexicon
from eventlib.news.learned.clustering.model import ClusterModel
from eventlib.news.learned.clustering.surface import Surface, read_surface
from eventlib.news.learned.clustering.vocabulary import Vocabulary, fit_vocabulary
from eventlib.study.effects import Pooled, effects_of
from eventlib.study.ours.bundled_models import RECIPES
from eventlib.study.runners import B_CUBED

B_CUBED_F1 = Pooled("b_cubed", B_CUBED, b_cubed_f1)
# A corpus's name, one of its articles, and how a model that never saw the article groups it.
Grouped = tuple[str, Article, Grouping]

_read_once = cache(read_surface)


def surface_of(article: Article) -> Surface:
    """What can be read off the article without a model. It is read once, whatever its labels."""
    return _read_once(article.sentences, article.date)


def has_keyword(about: str, article: Article) -> list[int]:
    """1 for each sentence that has one of the phrases of ``about``, and 0 for the others."""
    return (Keywords.parse(about).read(surface_of(article)).weight > 0).astype(int).tolist()


class LearnedClusterer:
    """A function from an article to its events: the part of a :class:`ClusterModel` that groups.

    It groups each article only once. ``readings`` are what its decoder learned from.
    """

    def __init__(
        self,
        evidence_of: Callable[[Article], TriggerEvidence],
        decoder: Decoder,
        readings: Sequence[LabelledReading] = (),
    ) -> None:
        self._evidence_of, self.decoder, self._readings = evidence_of, decoder, readings
        self._found: dict[Article, Grouping] = {}

    def __call__(self, article: Article) -> Sequence[int]:
        return self.group(article).events

    def group(self, article: Article) -> Grouping:
        if article not in self._found:
            evidence = self._evidence_of(article)
            self._found[article] = self.decoder.group(surface_of(article), evidence)
        return self._found[article]

    def ignoring_dates(self, article: Article) -> Sequence[int]:
        """The events, without the rule that parts sentences of different dates."""
        undated = replace(surface_of(article), apart=None)
        return self.decoder.group(undated, self._evidence_of(article)).events

    def refitted(self, **options: Any) -> "LearnedClusterer":
        """The same lexicon, with a decoder from :func:`fit_decoder` under these options."""
        decoder = fit_decoder(self._readings, **options)
        return LearnedClusterer(self._evidence_of, decoder, self._readings)


def _reader(lexicon: TriggerLexicon | Keywords) -> Callable[[Article], TriggerEvidence]:
    return cache(lambda article: lexicon.read(surface_of(article)))


def fit_clusterer(
    articles: Sequence[Article],
    *,
    seed: int,
    start: ClusterModel | None = None,
    choose: bool = True,
) -> LearnedClusterer:
    """Group as :func:`fit_model` with these arguments would, at about half the cost."""
    lexicon, readings = fit_evidence(articles, seed=seed, start=start, read=surface_of)
    decoder = fit_decoder(readings, start=start.decoder if start else None, choose=choose)
    return LearnedClusterer(_reader(lexicon), decoder, readings)


class BundledClusterer:
    """A bundled model that is never asked about a topic that it learned from.

    ``seen`` names those of the public ``corpora`` that are in its recipe, and ``training`` holds
    their articles. Each of these goes to a copy that is fitted without a quarter of the topics.
    """

    def __init__(self, name: str, corpora: Mapping[str, Sequence[Article]], *, seed: int) -> None:
        self.model, self._seed = load_cluster_model(name), seed
        self.seen = [corpus for corpus in RECIPES[name]["corpora"] if corpus in corpora]
        self.training = [article for corpus in self.seen for article in corpora[corpus]]
        folds = folds_of(self.training, seed=seed).tolist() if self.training else []
        self._fold_of = dict(zip(self.training, folds, strict=True))
        self._as_bundled = LearnedClusterer(_reader(self.model.lexicon), self.model.decoder)

    def __call__(self, article: Article) -> Sequence[int]:
        return self._clusterer_for(article)(article)

    def ignoring_dates(self, article: Article) -> Sequence[int]:
        """The events, without the rule that parts sentences of different dates."""
        return self._clusterer_for(article).ignoring_dates(article)

    def about(self, keywords: str) -> LearnedClusterer:
        """The bundled file as ``cluster --about`` runs it. Use it on unseen corpora only."""
        return LearnedClusterer(_reader(Keywords.parse(keywords)), self.model.keyword_decoder)

    def finds_unfamiliar(self, article: Article) -> bool:
        """Whether the article counts towards the notice that the input is unlike the model's."""
        fold = self._fold_of.get(article)
        vocabulary = self.model.vocabulary if fold is None else self._vocabularies[fold]
        return vocabulary is not None and not vocabulary.fits(surface_of(article))

    def _clusterer_for(self, article: Article) -> LearnedClusterer:
        fold = self._fold_of.get(article)
        return self._as_bundled if fold is None else self._clusterers[fold]

    @cached_property
    def _training_without(self) -> dict[int, list[Article]]:
        return {
            fold: [article for article in self.training if self._fold_of[article] != fold]
            for fold in set(self._fold_of.values())
        }

    @cached_property
    def _clusterers(self) -> dict[int, LearnedClusterer]:
        fit = partial(fit_clusterer, seed=self._seed, choose=False)
        return {fold: fit(rest) for fold, rest in self._training_without.items()}

    @cached_property
    def _vocabularies(self) -> dict[int, Vocabulary]:
        return {
            fold: fit_vocabulary(
                list(map(surface_of, rest)), folds_of(rest, seed=self._seed).tolist()
            )
            for fold, rest in self._training_without.items()
        }


def bundled_clusterers(
    corpora: Mapping[str, Sequence[Article]], *, seed: int
) -> dict[str, BundledClusterer]:
    """Every bundled clustering model by name, ready to be scored on the public ``corpora``."""
    return {name: BundledClusterer(name, corpora, seed=seed) for name in RECIPES}


def error_kinds(grouped: Iterable[Grouped]) -> pd.DataFrame:
    """How many of each corpus's wrong pairs have each of four causes."""
    rows = []
    for corpus, article, grouping in grouped:
        gold, found = article.gold, grouping.events
        for i, j in combinations(range(len(gold)), 2):
            should, did = gold[i] == gold[j] != 0, found[i] == found[j] != 0
            joined = "joined two events" if gold[i] and gold[j] else "joined a non-event"
            parted = "split one event" if found[i] and found[j] else "missed a sentence"
            if should != did:
                rows.append((corpus, joined if did else parted))
    table = pd.DataFrame(rows, columns=["corpus", "error"]).groupby(["corpus", "error"]).size()
    shares = table / table.groupby("corpus").transform("sum")
    return pd.DataFrame({"pairs": table, "share": shares}).reset_index()


def calibration(grouped: Iterable[Grouped], *, seed: int) -> pd.DataFrame:
    """By tenths of confidence: how often a sentence is rightly inside or outside the events."""
    rows = [
        (corpus, min(int(sure * 10), 9), a.group, sure, bool(gold) == bool(event))
        for corpus, a, found in grouped
        for gold, event, sure in zip(a.gold, found.events, found.confidence or (), strict=True)
    ]
    by = ["corpus", "tenth"]
    scores = pd.DataFrame(rows, columns=[*by, "group", "confidence", "right"])
    scores = scores.assign(case=scores.index, method="learned").sort_values(by)
    table = effects_of(scores, "right", seed=seed, by=by)
    stated = scores.groupby(by)["confidence"].mean().to_numpy()
    table = table.assign(sentences=table["cases"], confidence=stated, right=table["value"])
    return table[[*by, "sentences", "confidence", "right", "low", "high"]]
