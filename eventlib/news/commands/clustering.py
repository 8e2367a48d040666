"""Group the sentences of a user's articles by event."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, IfMost, Run
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.write.publishing import Disclosure

if TYPE_CHECKING:
    from eventlib.automata import Automaton
    from eventlib.news.commands.clusterers import Clusterer
    from eventlib.news.learned.clustering import ClusterModel

_ANSWERS = ("events", "extra_events", "labels", "confidence", "grouped_by", "event_names")


@shows_reading_options
def cluster(
    source: Source,
    *,
    method: str = "learned",
    model: "str | Path | ClusterModel" = "news",
    automaton: "str | Path | Automaton | None" = None,
    k: int | None = None,
    about: str | None = None,
    output: Destination | None = None,
    full_text: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Give each sentence of each article an event, from 1, or 0 for none.

    ``source`` is a file, a folder, a DataFrame or a list of texts. ``model`` is "news",
    "violence", "attack", "cyberattack", or what :func:`train` made; ``about`` names another type of
    event in a few words; ``k`` fixes the number of events. The method "mdi" takes an
    ``automaton`` from :func:`learn_automaton`, or its file, in the place of the model's. With
    ``output`` the articles stream to that file and none is kept in memory. A page holds the
    sentences that are in no event only with ``full_text``.
    docs/guide.md has the other options.
    """
    inputs = Inputs(source, **reading)
    model_files = [Path(each) for each in (model, automaton) if isinstance(each, str | Path)]
    disclosure = Disclosure(full_text)
    run = Run(
        inputs, "article", output, skip_bad, jobs, scheduler, model_files, disclosure=disclosure
    )
    from eventlib.news.commands.clusterers import make_clusterer

    clusterer = make_clusterer(method, model=model, automaton=automaton, k=k, about=about)
    return run.finish(partial(_clustered, clusterer), without=_ANSWERS)


def labelled_article(article: Article) -> Article:
    if article.events is None:
        raise InputError(
            f"article {article.id!r} has no 'events' (in a table, an 'event' for each 'sentence')"
        )
    return article


def _clustered(clusterer: "Clusterer", article: Article) -> tuple[Article, str | None]:
    grouping, doubt = clusterer.group(article)
    fields: dict[str, Any] = {**article.fields, "labels": list(grouping.labels)}
    if grouping.confidence is not None:
        fields["confidence"] = [round(float(value), 3) for value in grouping.confidence]
    fields["grouped_by"] = clusterer.credit
    result = replace(article, events=tuple(map(int, grouping.events)), fields=fields)
    if not any(article.sentences):
        return result, "some articles have no text"
    return result, doubt and IfMost(doubt)
