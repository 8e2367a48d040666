"""The judge: six heads that weigh what the rules propose. ``make models`` fits them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from eventlib.news.incidents.days import Day, days_in
from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.incidents.passages import Passage
from eventlib.news.incidents.places import Place, places_in
from eventlib.news.incidents.scopes import scope_examples, toll_scope_example
from eventlib.news.incidents.threads import Figure, Statement, Thread, joining_examples
from eventlib.news.incidents.tolls import HARMS, Count, count_example, counts_in
from eventlib.news.learned.heads import Example, Head, each_of, one_of, one_or_none

MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "judge.json"
FAINT, LIKELY = 0.1, 0.5
"""A count with less than the first chance of being a toll is dropped."""
_OPENING = 3
_RELUCTANCE = 3
"""Several names share the chance that a report gives a town, so "none" must win by this much."""
_BETWEEN_CLAUSES = re.compile(r"[,;]? (?:and|while|but) |[,;] ")


@dataclass(frozen=True)
class Judge:
    """Each head answers one question."""

    harm: Head  # Is this count of the killed, the injured or the hit?
    scope: Head  # Does this sentence tell of news, an earlier incident, a total, or nothing?
    toll_scope: Head  # And this toll?
    joining: Head  # Which of the incidents so far does this statement go on with, if any?
    place: Head  # Which of these names is the incident's town, if any?
    day: Head  # Which of these dates is the incident's, if any?

    def to_json(self) -> str:
        heads = {each.name: getattr(self, each.name).weights for each in fields(self)}
        return json.dumps(heads, separators=(",", ":")) + "\n"

    def statements(self, passages: Sequence[Passage]) -> list[Statement]:
        """What the judged passages of one article say, in their order."""
        examples = scope_examples(passages)
        scopes = one_of(self.scope.scores(examples))
        statements = [
            statement
            for passage, example, scope in zip(passages, examples, scopes, strict=True)
            for statement in self._statements(passage, example, scope)
        ]
        opening = [each for each in statements[:_OPENING] if "several" in each.passage.cues]
        is_round_up = any(each.chance_of("total") >= LIKELY for each in opening)
        return [replace(each, in_round_up=is_round_up) for each in statements]

    def thread_for(
        self, statement: Statement, threads: Sequence[Thread]
    ) -> tuple[Thread | None, float]:
        """The thread that a statement goes on with, or None if it opens another, and the chance."""
        examples = joining_examples(statement, threads) if threads else []
        best, chance = _choose(self.joining, examples)
        return None if best is None else threads[best], chance

    def place_of(
        self,
        passages: Sequence[Passage],
        telling: Sequence[Passage],
        article: Sequence[Passage] = (),
    ) -> tuple[Place | None, float]:
        places = places_in(passages, telling, article)
        best, chance = _choose(
            self.place, [place.features for place in places], reluctance=_RELUCTANCE
        )
        return None if best is None else places[best], chance

    def day_of(
        self, passages: Sequence[Passage], telling: Sequence[Passage], is_earlier: bool
    ) -> tuple[Day | None, float]:
        days = days_in(passages, telling, is_earlier)
        best, chance = _choose(self.day, [day.example for day in days])
        return None if best is None else days[best], chance

    def _statements(
        self, passage: Passage, example: Example, scope: np.ndarray
    ) -> Iterator[Statement]:
        """Totals stand apart from a sentence's incident, and two towns' tolls from each other."""
        counts = counts_in(passage.text)
        harms = each_of(self.harm.scores([count_example(count, passage) for count in counts]))
        tolls = []
        for count, chances in zip(counts, harms, strict=True):
            figures = [
                Figure(harm, count.value, count.bounded(harm, float(p)))
                for harm, p in zip(HARMS, chances, strict=True)
            ]
            if figures := [figure for figure in figures if figure.chance >= FAINT]:
                scores = self.toll_scope.scores([toll_scope_example(count, passage, example)])
                tolls.append(_Toll(count, tuple(figures), (2 * one_of(scores)[0] + scope) / 3))
        likely = [toll for toll in tolls if toll.chance >= LIKELY]
        totals = [
            toll for toll in likely if _statement(passage, [toll]).chance_of("total") >= LIKELY
        ]
        rest = [toll for toll in tolls if toll not in totals]
        if totals:
            yield _statement(passage, totals)
        if not likely:
            yield self._placed(replace(_statement(passage, rest), scope=scope))
        elif len(totals) < len(likely):
            yield from self._by_town(passage, rest) or [self._placed(_statement(passage, rest))]

    def _by_town(self, passage: Passage, tolls: list["_Toll"]) -> list[Statement]:
        """One statement a clause, if each has its own dead and its own town."""
        spans = sorted(toll.count.span for toll in tolls if toll.count.span and toll.is_of_the_dead)
        cuts = []
        for (_, end), (start, _) in pairwise(spans):
            breaks = list(_BETWEEN_CLAUSES.finditer(passage.text, end, start))
            cuts += [each.start() for each in breaks[-1:]]
        if not cuts:
            return []
        clauses = []
        for start, end in pairwise([0, *cuts, len(passage.text)]):
            own = [toll for toll in tolls if toll.count.span and start <= toll.count.span[0] < end]
            clause = replace(passage, text=passage.text[start:end].lstrip(",; "))
            clauses.append(self._placed(_statement(clause, own)))
        towns = {clause.town for clause in clauses} - {None}
        return clauses if len(towns) == len(clauses) else []

    def _placed(self, statement: Statement) -> Statement:
        if statement.chance_of("news", "earlier") < FAINT:
            return statement
        place, _ = self.place_of([statement.passage], [statement.passage])
        return replace(statement, town=key_of(place.name)) if place else statement


@dataclass(frozen=True, eq=False)
class _Toll:
    count: Count
    figures: tuple[Figure, ...]
    scope: np.ndarray

    @property
    def chance(self) -> float:
        return max(figure.chance for figure in self.figures)

    @property
    def is_of_the_dead(self) -> bool:
        return any(each.harm == "killed" and each.chance >= LIKELY for each in self.figures)


def _statement(passage: Passage, tolls: Sequence[_Toll]) -> Statement:
    """Its scope is that of its tolls, with most say for the likeliest."""
    weights = np.array([toll.chance**2 for toll in tolls])
    scope = weights @ [toll.scope for toll in tolls] / weights.sum() if tolls else np.zeros(4)
    return Statement(passage, scope, tuple(figure for toll in tolls for figure in toll.figures))


def _choose(
    head: Head, examples: Sequence[Example], reluctance: float = 1.0
) -> tuple[int | None, float]:
    """The likeliest example, or None if it is likelier that none is right, and that chance."""
    if not examples:
        return None, 1.0
    chances = one_or_none(head.scores(examples))[:, 0]
    best, none = int(chances.argmax()), float(1 - chances.sum())
    return (best, float(chances[best])) if reluctance * chances[best] >= none else (None, none)


@cache
def bundled_judge() -> Judge:
    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    return Judge(**{name: Head(head) for name, head in stored.items()})
