"""The chance that an incident's date, place and killed are all right, and which is in doubt."""

import json
import math
from collections.abc import Container
from functools import cache

from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.incidents.judge import MODEL_FILE as JUDGE_FILE
from eventlib.news.learned.heads import Example, Head, each_of, log_odds
from eventlib.news.records import Incident, Report

MODEL_FILE = JUDGE_FILE.with_name("confidence.json")
SURE = 0.85
"""A row with less confidence than this has a reason to check."""
FACTS = ("date", "place", "killed", "kind")
_GUESSED_DAY = 0.6
_DOUBTS = {
    "date": "the date is in doubt",
    "place": "the place is in doubt",
    "killed": "the number killed is in doubt",
    "kind": "it may not be one new incident",
}


def chances_of(incident: Incident, settled: Container[str] = ()) -> dict[str, float] | None:
    """For each fact, the judge's best chance among the reports that agree with the row.

    What a user has typed is certain. It is None for a row of reports that no judge has read.
    """
    chances = {}
    for fact in FACTS:
        typed = "background" if fact == "kind" else fact
        given = [
            1.0 if typed in report.edited else _chance(report, fact)
            for report in _agreeing(incident, fact)
            if typed in report.edited or fact in report.chances
        ]
        if typed not in settled and not given:
            return None
        chances[fact] = 1.0 if typed in settled else max(given)
    return chances


def confidence_example(
    incident: Incident, chances: dict[str, float], settled: Container[str] = ()
) -> Example:
    """Few features, each true of any news, as the weights must hold for sources never seen."""
    features = {f"{fact} chance": log_odds(chance) / 3 for fact, chance in chances.items()}
    features |= {"bias": 1.0, "all chances": log_odds(math.prod(chances.values()))}
    is_open = {fact: fact not in settled for fact in FACTS}
    firsthand = [each for each in incident.reports if each.background == incident.background]
    for fact in FACTS[:3]:
        stated = {_value(report, fact) for report in firsthand} - {None}
        features[f"{fact} disputed"] = is_open[fact] and len(stated) > 1
    features["no place"] = is_open["place"] and incident.place is None
    features["guessed date"] = incident.date_from in ("article", "published")
    features["several sources"] = incident.sources > 1
    features["in passing"] = not any(report.main for report in incident.reports)
    return features


def confidence_of(
    incident: Incident, chances: dict[str, float], settled: Container[str], head: Head | None = None
) -> float:
    """By the bundled calibration, unless another is given."""
    if all(fact in settled for fact in FACTS[:3]):
        return 1.0
    scores = (head or _bundled()).scores([confidence_example(incident, chances, settled)])
    return round(float(each_of(scores)[0, 0]), 2)


def doubts(incident: Incident, chances: dict[str, float]) -> list[str]:
    """The least sure fact, and any other that is more likely wrong than right.

    A missing date or place has a reason of its own.
    """
    stated = [fact for fact in FACTS if fact == "killed" or getattr(incident, fact) is not None]
    weakest = min(stated, key=chances.__getitem__)
    wording = _DOUBTS | ({"kind": "it may be a new incident"} if incident.background else {})
    return [wording[fact] for fact in stated if fact == weakest or chances[fact] < 0.5]


def _chance(report: Report, fact: str) -> float:
    is_guess = fact == "date" and report.date_from in ("article", "published")
    return report.chances[fact] * (_GUESSED_DAY if is_guess else 1)


def _agreeing(incident: Incident, fact: str) -> list[Report]:
    return [each for each in incident.reports if _value(each, fact) == _value(incident, fact)]


def _value(row: Incident | Report, fact: str) -> object:
    if fact == "place":
        return row.place and key_of(row.place)
    if fact == "killed" and isinstance(row, Incident):
        return row.killed.best if row.killed else None
    return getattr(row, fact)


@cache
def _bundled() -> Head:
    return Head(json.loads(MODEL_FILE.read_text(encoding="utf-8")))
