"""The clustering methods by name, and the bundled models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from numbers import Integral
from os import PathLike
from pathlib import Path

from eventlib.automata import Automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.labels import LABELS
from eventlib.clustering.similarity import cosine_matrix
from eventlib.documents import Article
from eventlib.errors import InputError, printable
from eventlib.news.learned.clustering import ClusterModel
from eventlib.news.learned.clustering.lexicon import Keywords
from eventlib.stored import load_stored

MAX_SENTENCES = {"learned": 3000, "mdi": 500, "baseline": 1000}
CLUSTER_METHODS = tuple(MAX_SENTENCES)
MODEL_FOLDER = Path(__file__).parents[2] / "data" / "models"
BUNDLED_MODELS = ("violence", "news", "attack", "cyberattack")


@cache
def _bundled_model(name: str) -> ClusterModel:
    return load_stored(MODEL_FOLDER / f"{name}.json", ClusterModel.from_json)


def load_cluster_model(model: str | Path | ClusterModel) -> ClusterModel:
    """A bundled model by its name, or a file that ``eventlib train`` wrote."""
    if isinstance(model, ClusterModel):
        return model
    if isinstance(model, Automaton):
        raise InputError('an automaton is no model: give it to cluster as automaton=, with "mdi"')
    if not isinstance(model, str | PathLike):
        raise InputError(f"model must be a name, a file or what train gives, not {model!r:.60}")
    if model in BUNDLED_MODELS:
        return _bundled_model(str(model))
    if not Path(model).exists():
        names = ", ".join(BUNDLED_MODELS)
        raise InputError(f"model {str(model)!r} is neither a file nor one of {names}")
    return named_after(load_stored(model, ClusterModel.from_json), Path(model))


def _label_automaton(given: str | Path | Automaton) -> Automaton:
    """An automaton, or a saved one, that has learned from strings of Naughton's labels."""
    if not isinstance(given, str | PathLike | Automaton):
        raise InputError(
            f"automaton must be what learn_automaton gives, or its file, not {given!r:.60}"
        )
    automaton = given if isinstance(given, Automaton) else Automaton.load(given)
    if not automaton.alphabet or not set(automaton.alphabet) <= set(LABELS):
        raise InputError(
            "the automaton must learn from strings of N (a new event), C (the same event), "
            f"B (an earlier one) and X (none), but its symbols are {list(automaton.alphabet)!r:.60}"
        )
    return automaton


def named_after(model: ClusterModel, file: Path) -> ClusterModel:
    """A user's model goes by the name of its file, whatever that was when it was trained."""
    return replace(model, description=model.description._replace(name=file.name))


def within_limit(article: Article, method: str) -> Article:
    if len(article.sentences) > MAX_SENTENCES[method]:
        raise InputError(
            f"article {article.id!r} has {len(article.sentences):,} sentences; "
            f"the limit for the {method} method is {MAX_SENTENCES[method]:,}: --split-on divides "
            "it, and --skip-bad leaves it out"
        )
    return article


@dataclass(frozen=True)
class Clusterer:
    """A function from an article's sentences to their events. It can be sent to other processes."""

    method: str
    model: ClusterModel
    k: int | None
    about: str | None
    keywords: Keywords | None
    automaton: Automaton | None = None  # the user's own, in the place of the model's

    def __call__(self, sentences: Sequence[str]) -> Grouping:
        return self._group(sentences, None)[0]

    def group(self, article: Article) -> tuple[Grouping, str | None]:
        """The events, and a notice if the article is unlike those that the model knows."""
        return self._group(within_limit(article, self.method).sentences, article.date)

    @property
    def credit(self) -> dict[str, str]:
        """What a view says of how its events were found."""
        name, trained_on, one_event = self.model.description
        facts = {"method": self.method, "model": name, "trained_on": trained_on}
        if self.automaton:
            facts = {"method": self.method, "automaton": "the user's own"}
        if self.method != "learned":
            one_event = "a group of sentences with similar words, and every sentence is in one"
        elif self.about:
            facts["about"] = self.about
            one_event = "a group of related sentences, found by those words"
        return facts | {"one_event": one_event}

    def _group(self, sentences: Sequence[str], day: date | None) -> tuple[Grouping, str | None]:
        model = self.model
        if self.method != "learned":
            automaton = (self.automaton or model.automaton) if self.method == "mdi" else None
            history = agglomerate(cosine_matrix(sentences), automaton=automaton)
            return Grouping(history.cut(self.k or model.event_rate.k(len(sentences)))), None
        if not sentences:
            return Grouping((), ()), None
        surface = model.read(sentences, day)
        is_strange = not self.keywords and model.vocabulary and not model.vocabulary.fits(surface)
        grouping = model.decode(surface, k=self.k, keywords=self.keywords)
        return grouping, _doubt(model) if is_strange else None


def _doubt(model: ClusterModel) -> str:
    name, trained_on, _ = map(printable, model.description)
    advice = "try --model news, which knows events of any kind"
    if name == "news":
        advice = "check its events, correct some, and run `eventlib train --model news`"
    return f"unlike what the {name} model was trained on, {trained_on}; {advice}"


def make_clusterer(
    method: str = "learned",
    *,
    model: str | Path | ClusterModel = "news",
    automaton: str | Path | Automaton | None = None,
    k: int | None = None,
    about: str | None = None,
) -> Clusterer:
    if method not in CLUSTER_METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(CLUSTER_METHODS)}")
    if k is not None and not (isinstance(k, Integral) and k >= 1):
        raise InputError(f"k must be a whole number from 1, not {k!r}")
    if about is not None and method != "learned":
        raise InputError(f"about works with the learned method only, not with {method!r}")
    if automaton is not None and method != "mdi":
        raise InputError(f"automaton works with the mdi method only, not with {method!r}")
    own = None if automaton is None else _label_automaton(automaton)
    keywords = None if about is None else Keywords.parse(about)
    return Clusterer(method, load_cluster_model(model), k, about, keywords, own)
