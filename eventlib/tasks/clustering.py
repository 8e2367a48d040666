"""Group the sentences of a user's articles by event, and fit a model to labelled ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs, Reading, Source
from eventlib.io.writing.destination import STANDARD_OUTPUT, check_destination, write_output
from eventlib.tasks.results import Records, Written
from eventlib.tasks.running import Destination, Run, without_faults

if TYPE_CHECKING:
    from eventlib.clustering.grouping import Grouping
    from eventlib.clustering.learned import ClusterModel

_ANSWERS = ("events", "extra_events", "labels", "confidence", "grouped_by", "event_names")


def cluster(
    source: Source,
    *,
    method: str = "learned",
    model: "str | Path | ClusterModel" = "violence",
    k: int | None = None,
    about: str | None = None,
    output: Destination | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Give each sentence of each article an event, from 1, or 0 for none.

    ``source`` is a file, a folder, a DataFrame or a list of texts. ``model`` is "violence",
    "cyberattack", or what :func:`train` made; ``about`` names another type of event in a few
    words; ``k`` fixes the number of events. With ``output`` the articles stream to that file and
    none is kept in memory. docs/your-own-articles.md has the formats and the other options.
    """
    inputs = Inputs(source, **reading)
    model_files = [Path(model)] if isinstance(model, str | Path) else []
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, model_files)
    from eventlib.tasks.clusterers import make_clusterer

    clusterer = make_clusterer(method, model=model, k=k, about=about)
    return run.finish(partial(_clustered, clusterer, method), without=_ANSWERS)


def train(
    source: Source,
    *,
    output: Destination | None = None,
    seed: int = 0,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> "ClusterModel":
    """Fit the learned method to articles that have ``events``, and save it to ``output``."""
    if seed < 0:
        raise InputError(f"seed must be 0 or more, not {seed}")
    inputs = Inputs(source, **reading)
    if output is not None:
        if str(output) != STANDARD_OUTPUT and Path(output).suffix.lower() != ".json":
            raise InputError(f"{output}: a model is JSON, so its name must end in .json")
        check_destination(Path(output), inputs.files)
    outcomes = (entry.apply(_training_article) for entry in inputs.entries("article"))
    articles = list(without_faults(outcomes, inputs, [] if skip_bad else None))
    from eventlib.clustering.learned import fit_model

    try:
        model = fit_model(articles, seed=seed)
    except InputError as error:
        raise InputError(f"{inputs.name}: {error}") from error
    if output is not None:
        write_output(Path(output), [model.to_json()])
    return model


def labelled_article(article: Article) -> Article:
    if article.events is None:
        raise InputError(
            f"article {article.id!r} has no 'events' (in a table, an 'event' for each 'sentence')"
        )
    return article


def _training_article(article: Article) -> Article:
    return _within_limit(labelled_article(article), "learned")


def _clustered(
    clusterer: "Callable[[Sequence[str]], Grouping]", method: str, article: Article
) -> tuple[Article, str | None]:
    grouping = clusterer(_within_limit(article, method).sentences)
    fields: dict[str, Any] = {**article.fields, "labels": list(grouping.labels)}
    if grouping.confidence is not None:
        fields["confidence"] = [round(float(value), 3) for value in grouping.confidence]
    result = replace(article, events=tuple(map(int, grouping.events)), fields=fields)
    return result, None if any(article.sentences) else "some articles have no text"


def _within_limit(article: Article, method: str) -> Article:
    from eventlib.tasks.clusterers import MAX_SENTENCES

    if len(article.sentences) > MAX_SENTENCES[method]:
        raise InputError(
            f"article {article.id!r} has {len(article.sentences):,} sentences; "
            f"the limit for the {method} method is {MAX_SENTENCES[method]:,}"
        )
    return article
