"""Fit a model for ``cluster`` to a user's labelled articles."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from eventlib.documents import Article
from eventlib.errors import InputError, check_seed
from eventlib.news.commands.clustering import labelled_article
from eventlib.news.commands.running import Destination
from eventlib.news.edits.replacing import save_output
from eventlib.news.read.entries import without_faults
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.write.destination import STANDARD_OUTPUT, check_destination

if TYPE_CHECKING:
    from eventlib.news.learned.clustering import ClusterModel


@shows_reading_options
def train(
    source: Source,
    *,
    model: "str | Path | ClusterModel | None" = None,
    output: Destination | None = None,
    seed: int = 0,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> "ClusterModel":
    """Fit the learned method to articles that have ``events``, and save it to ``output``.

    ``model`` is a bundled or saved model to begin from. The result's ``report`` gives its
    cross-validated F1 beside that of the bundled models, and says whether more labels would help.
    """
    check_seed(seed)
    inputs = Inputs(source, **reading)
    path = None if output is None or str(output) == STANDARD_OUTPUT else Path(output)
    if path and path.suffix.lower() != ".json":
        raise InputError(f"{output}: a model is JSON, so its name must end in .json")
    if output is not None:
        start_files = [Path(model)] if isinstance(model, str | Path) else []
        check_destination(Path(output), [*inputs.files, *start_files])
    outcomes = (entry.apply(_training_article) for entry in inputs.entries("article"))
    articles = list(without_faults(outcomes, inputs.name, [] if skip_bad else None))

    from eventlib.news.commands.clusterers import load_cluster_model, named_after
    from eventlib.news.commands.training_report import training_report
    from eventlib.news.learned.clustering import fit_model

    start = None if model is None else load_cluster_model(model)
    try:
        fitted = fit_model(articles, seed=seed, start=start)
    except InputError as error:
        raise InputError(f"{inputs.name}: {error}") from error
    if output is not None:
        save_output(Path(output), [fitted.to_json()])
    fitted = replace(fitted, report=training_report(fitted, articles, seed=seed, start=start))
    return named_after(fitted, path) if path else fitted


def _training_article(article: Article) -> Article:
    from eventlib.news.commands.clusterers import within_limit

    return within_limit(labelled_article(article), "learned")
