"""Score predicted events or orders against gold ones, matched by id."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, Unpack

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.metrics.orders import average_continuity, kendall_tau
from eventlib.news.commands.clustering import labelled_article
from eventlib.news.commands.running import Destination
from eventlib.news.edits.replacing import save_output
from eventlib.news.messages import brief
from eventlib.news.read.entries import without_faults
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.records import Kind, Record
from eventlib.news.write.delimited import delimited_lines
from eventlib.news.write.destination import STANDARD_OUTPUT, check_destination

if TYPE_CHECKING:
    import pandas as pd

_KIND_OF: dict[str, Kind] = {"cluster": "article", "order": "extract"}


class Scores(dict[str, Any]):
    """Each measure over the whole input, by name. ``to_frame`` has them for each item."""

    def __init__(self, measures: Record, rows: list[Record]) -> None:
        super().__init__(measures)
        self._rows = rows

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rows)

    def __repr__(self) -> str:
        return "\n".join(f"{name:<12}{_shown(value):>8}" for name, value in self.items())

    def _repr_html_(self) -> str:
        rows = (f"<tr><th>{name}</th><td>{_shown(value)}</td></tr>" for name, value in self.items())
        return f"<table>{''.join(rows)}</table>"


@shows_reading_options
def score(
    gold: Source,
    predicted: Source,
    *,
    task: str | None = None,
    output: Destination | None = None,
    **reading: Unpack[Reading],
) -> Scores:
    """Pairwise F1, B-cubed and the error in k for articles; tau and AC for extracts.

    ``task`` is "cluster" or "order", and is needed only for bare sentences or a table of stories.
    An ``output`` that ends in .json gets the totals, and one that ends in .csv a row for each item.
    """
    if task not in (None, *_KIND_OF):
        raise InputError(f"task {task!r} is not one of {', '.join(_KIND_OF)}")
    truth, guess = Inputs(gold, **reading), Inputs(predicted, **reading)
    guess.options.may_lack_columns = True
    if output is not None:
        if str(output) != STANDARD_OUTPUT and Path(output).suffix.lower() not in (".json", ".csv"):
            raise InputError(f"{output}: scores are written as .json or .csv")
        check_destination(Path(output), [*truth.files, *guess.files])
    if (_KIND_OF[task] if task else truth.kind()) == "extract":
        rows = _compare(truth, guess, "extract", lambda extract: extract, _order_row)
        means = {name: fmean(row[name] for row in rows) for name in ("tau", "ac")}
        scores = Scores({"extracts": len(rows), **means}, rows)
    else:
        scores = _pooled(_compare(truth, guess, "article", labelled_article, _event_row))
    if output is not None:
        is_table = Path(output).suffix.lower() == ".csv"
        pieces = delimited_lines([scores._rows], ",") if is_table else [json.dumps(scores), "\n"]
        save_output(Path(output), pieces)
    return scores


def _compare(
    truth: Inputs,
    guess: Inputs,
    kind: Kind,
    check: Callable[[Any], Any],
    row_of: Callable[[Any, Any], Record],
) -> list[Record]:
    outcomes = (entry.apply(check) for entry in truth.entries(kind))
    gold = {item.id: item for item in without_faults(outcomes, truth.name, None)}
    rows, unknown = {}, []

    def compare(item: Article | Extract) -> None:
        if check(item).id in gold:
            rows[item.id] = {"id": item.id, **row_of(gold[item.id], item)}
        else:
            unknown.append(item.id)

    compared = (entry.apply(compare) for entry in guess.entries(kind))
    list(without_faults(compared, guess.name, None))
    missing = [name for name in gold if name not in rows]
    if mismatches := [*_listed("lacks", missing), *_listed("has the extra", unknown)]:
        raise InputError(f"{guess.name} does not match {truth.name}: it {' and '.join(mismatches)}")
    return [rows[name] for name in gold]


def _listed(verb: str, names: list[str]) -> Iterator[str]:
    if names:
        more = f" (and {len(names) - 3:,} more)" if len(names) > 3 else ""
        noun = "ids" if len(names) > 1 else "id"
        yield f"{verb} {noun} {', '.join(map(brief, names[:3]))}{more}"


def _wording(sentence: str) -> str:
    """What is left of a sentence whatever a spreadsheet did to its spaces, quotes and accents."""
    return re.sub("[^0-9A-Za-z]", "", sentence)


def _event_row(gold: Article, predicted: Article) -> Record:
    from eventlib.metrics.pairs import b_cubed, b_cubed_f1, count_events, count_pairs

    if len(gold.sentences) != len(predicted.sentences):
        raise InputError(
            f"article {gold.id!r} has {len(predicted.sentences)} sentences, but the gold one has "
            f"{len(gold.sentences)}; run `cluster` on the gold file to keep its boundaries"
        )
    for number, (ours, theirs) in enumerate(zip(gold.sentences, predicted.sentences, strict=True)):
        if _wording(ours) != _wording(theirs):
            raise InputError(
                f"sentence {number + 1} of article {gold.id!r} is {brief(theirs)}, "
                f"but the gold one is {brief(ours)}"
            )
    pairs, sums = count_pairs(gold.gold, predicted.gold), b_cubed(gold.gold, predicted.gold)
    return {
        **pairs._asdict(),
        "f1": pairs.f1 if pairs.right + pairs.missed else None,
        "b_cubed": float(b_cubed_f1(sums)),
        "gold_k": count_events(gold.gold),
        "k": count_events(predicted.gold),
        "sums": sums,
    }


def _pooled(rows: list[Record]) -> Scores:
    from eventlib.metrics.pairs import PairCounts, b_cubed_f1

    pairs = PairCounts(*(sum(row[name] for row in rows) for name in PairCounts._fields))
    sums = [sum(column) for column in zip(*(row.pop("sums") for row in rows), strict=True)]
    each_f1 = [row["f1"] for row in rows if row["f1"] is not None]
    measures = {
        "articles": len(rows),
        "precision": pairs.precision,
        "recall": pairs.recall,
        "f1": pairs.f1,
        "mean_f1": fmean(each_f1) if each_f1 else None,
        "b_cubed": float(b_cubed_f1(sums)),
        "k_error": fmean(abs(row["k"] - row["gold_k"]) for row in rows),
    }
    return Scores(measures, rows)


def _order_row(gold: Extract, predicted: Extract) -> Record:
    """Sentences are known by their places or, where the documents differ, by their words."""
    wanted: Sequence[Any] = gold.picks
    given: Sequence[Any] = predicted.picks
    if _texts(gold) != _texts(predicted):
        wanted, given = _wordings(gold), _wordings(predicted)
    sides: list[tuple[Extract, Sequence[Any], Sequence[Any], str]]
    sides = [(gold, wanted, given, "lacks"), (predicted, given, wanted, "adds")]
    for case, mine, other, verb in sides:
        for pick, item in zip(case.picks, mine, strict=True):
            if mine.count(item) > other.count(item):
                raise InputError(f"extract {gold.id!r} {verb} {brief(case.sentence(pick))}")
    return {
        "sentences": len(gold.picks),
        "tau": kendall_tau(wanted, given),
        "ac": average_continuity(wanted, given),
    }


def _texts(extract: Extract) -> list[tuple[str, ...]]:
    return [document.sentences for document in extract.documents]


def _wordings(extract: Extract) -> list[str]:
    return [_wording(extract.sentence(pick)) for pick in extract.picks]


def _shown(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
