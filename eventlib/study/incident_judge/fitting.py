"""Turn labelled articles into examples, and fit the judge's heads to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from eventlib.news.incidents.days import days_in
from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.incidents.judge import Judge
from eventlib.news.incidents.passages import Passage
from eventlib.news.incidents.places import places_in
from eventlib.news.incidents.reports import SENTENCES_READ
from eventlib.news.incidents.scopes import SCOPES, scope_examples, toll_scope_example
from eventlib.news.incidents.threads import Thread, joining_examples
from eventlib.news.incidents.tolls import HARMS, count_example, counts_in
from eventlib.news.learned.heads import Example, Head, fit_head
from eventlib.study.incident_judge.labelled import Labelled

PENALTIES = {"harm": 1.0, "scope": 1.0, "toll_scope": 1.0, "joining": 2.0, "place": 3.0, "day": 2.0}


class Question(NamedTuple):
    """Examples, and for each the right answer of each output. A choice's options come together."""

    examples: list[Example]
    truth: list[list[bool]]


def fit_judge(articles: Sequence[Labelled]) -> Judge:
    """The head that joins statements is fitted last, to the statements that the others make."""
    # The written articles hold what the corpora lack, and are few, so they count twice.
    articles = [*articles, *(each for each in articles if each.source == "written")]
    heads = {
        name: fit_questions(name, [q for each in articles for q in questions(each)[name]])
        for name in PENALTIES
        if name != "joining"
    }
    judge = Judge(**heads, joining=Head({}))
    joinings = [question for each in articles for question in joining_questions(each, judge)]
    return replace(judge, joining=fit_questions("joining", joinings))


def fit_questions(head: str, asked: Sequence[Question]) -> Head:
    examples = [example for question in asked for example in question.examples]
    sizes = [len(question.examples) for question in asked]
    return fit_head(
        examples,
        np.array([row for question in asked for row in question.truth], dtype=float),
        groups=np.repeat(range(len(asked)), sizes) if head in ("joining", "place", "day") else None,
        is_exclusive=head in ("scope", "toll_scope"),
        penalty=PENALTIES[head],
    )


@cache  # Each article serves many held-out fits.
def questions(article: Labelled) -> dict[str, list[Question]]:
    asked: dict[str, list[Question]] = {name: [] for name in PENALTIES}
    passages = list(article.says) if article.has_scopes else []
    for passage, example in zip(passages, scope_examples(passages), strict=True):
        says = article.says[passage]
        chief = says[0].scope if says else "nothing"
        asked["scope"].append(Question([example], [[scope == chief for scope in SCOPES]]))
        for count in counts_in(passage.text):
            giving = [said for said in says if count.value in said.tolls.values()]
            if article.has_every_toll:
                harms = [
                    any(said.tolls.get(harm) == count.value for said in says) for harm in HARMS
                ]
                asked["harm"].append(Question([count_example(count, passage)], [harms]))
            if giving and (article.has_every_toll or count.span):
                truth = [scope == giving[0].scope for scope in SCOPES]
                toll = toll_scope_example(count, passage, example)
                asked["toll_scope"].append(Question([toll], [truth]))
    for number, facts in article.incidents.items():
        own, is_news = _passages_of(article, number), facts.kind == "news"
        telling = [
            each for each in own if any(s.incident == number for s in article.says.get(each, ()))
        ]
        places = places_in(own, telling, article.passages if is_news else ())
        is_place = [key_of(place.name) == key_of(facts.place or "") for place in places]
        # A district or a part of a name may be neither right nor wrong.
        if places and (any(is_place) or not facts.place):
            asked["place"].append(_choice([place.features for place in places], is_place))
        labelled = own if facts.period else [each for each in own if each in article.says]
        if days := days_in(labelled, telling, is_earlier=not is_news):
            is_day = [day.period == facts.period for day in days]
            asked["day"].append(_choice([day.example for day in days], is_day))
    return asked


def _passages_of(article: Labelled, incident: int) -> list[Passage]:
    """As the finder would give them: all the unclaimed ones, to an article's only news.

    A place that no labelled sentence names may be in another, so those are then left out.
    """
    facts = article.incidents[incident]
    news = [number for number, each in article.incidents.items() if each.kind == "news"]
    is_whole = news == [incident] and facts.place

    def is_its(passage: Passage) -> bool:
        says = article.says.get(passage)
        if says is None:
            return bool(is_whole)
        return any(said.incident == incident for said in says) if says else news == [incident]

    own = enumerate(filter(is_its, article.passages))
    return [each for rank, each in own if rank < SENTENCES_READ or article.says.get(each)]


def joining_questions(article: Labelled, judge: Judge) -> Iterator[Question]:
    """Each statement is asked about with the right threads so far."""
    if not (article.incidents and article.has_scopes):
        return
    threads: dict[int, Thread] = {}
    statements = judge.statements(list(article.says))
    for passage, says in article.says.items():
        own = [each for each in statements if each.passage is passage]
        incidents = [said.incident for said in says if said.incident]
        if not (own and incidents):
            continue
        statement = max(own, key=lambda each: each.chance_of("news", "earlier"))
        if threads:
            examples = joining_examples(statement, list(threads.values()))
            yield _choice(examples, [number == incidents[0] for number in threads])
        threads.setdefault(incidents[0], Thread()).add(statement)


def _choice(examples: list[Example], is_right: list[bool]) -> Question:
    return Question(examples, [[each] for each in is_right])
