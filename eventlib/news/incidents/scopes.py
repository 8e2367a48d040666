"""What the judge needs to tell today's incident from an earlier one, a total, or a fiction."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

from eventlib.news.incidents import cues
from eventlib.news.incidents.casualties import casualties_in
from eventlib.news.incidents.passages import TITLE_INDEX, Passage, words_of
from eventlib.news.incidents.tolls import Count
from eventlib.news.learned.heads import Example

SCOPES = ("news", "earlier", "total", "nothing")
"""``nothing`` is no incident at all, or an unreal one: a drill, a film, a denial or sport."""
_LEAD = 2
_WORDS_NEAR = 8


def scope_examples(passages: Sequence[Passage]) -> list[Example]:
    """One for each judged passage of an article, which is read with its lead and its neighbour."""
    if not passages:
        return []
    lead = passages[:_LEAD]
    of_article = _bag([f"lead {word}" for each in lead for word in each.words], 1.5)
    of_article |= {f"lead {age}": 1.0 for each in lead for age in _ages(each)}
    of_article |= {f"article {age}": 0.5 for each in passages for age in _ages(each)}
    of_article["lead aftermath"] = any(cues.tells_aftermath(each.text.lower()) for each in lead)
    of_article |= {f"lead cue {cue}": 1.0 for each in lead for cue in each.cues}
    examples: list[Example] = []
    first_toll = 0
    for before, passage in zip([None, *passages], passages, strict=False):
        features = _of_passage(passage) | of_article
        if before and not passage.dates:
            features |= {f"previous {age}": 1.0 for age in _ages(before)}
        if passage not in lead:
            features["like the lead"] = 3 * max(map(passage.likeness, lead))
        stated = casualties_in(passage.text)
        toll = max((each.count for each in stated if each.harm in ("killed", "toll")), default=0)
        if toll and first_toll:  # A toll may rise, but a total dwarfs it.
            times = next((most for most in (1, 2, 10) if toll <= most * first_toll), "more")
            features[f"times the first toll {times}"] = 2.0
        first_toll = first_toll or toll
        examples.append(features)
    return examples


def _of_passage(passage: Passage) -> dict[str, float]:
    place = "title" if passage.index == TITLE_INDEX else min(int(math.log2(passage.rank + 1)), 4)
    names = ["bias", f"place {place}", *(_ages(passage) or ["no date"])]
    names += [f"{named.role} {passage.age_of(named)}" for named in passage.dates]
    names += ["names a kind"] * bool(passage.kinds) + ["may state toll"] * passage.may_state_toll
    names += [f"cue {cue}" for cue in passage.cues]
    names += [f"cues {one}, {other}" for one, other in combinations(passage.cues, 2)]
    names += [f"cue {cue}, with a figure" for cue in passage.cues if passage.has_figure]
    pairs = [" ".join(pair) for pair in pairwise(["^", *passage.words])]
    return dict.fromkeys(names, 1.0) | _bag(passage.words, 3) | _bag(pairs, 3)


def toll_scope_example(count: Count, passage: Passage, of_passage: Example) -> Example:
    """A toll has a scope of its own: "A bomb killed six, taking this year's toll to 900"."""
    features = dict(of_passage)
    size = math.log10(count.value + 1)
    whose = "of the injured" if count.readings == {"injured"} else "of the dead"
    features |= {f"size {whose} {min(int(2 * size), 7)}": 1.0, f"size {whose}": size}
    if count.span:
        start, end = count.span
        clause = passage.text[start:].partition(", ")[0].lower()
        features |= {f"clause cue {cue}": 1.0 for cue in cues.cues_in(clause)}
        before, after = words_of(passage.text[:start]), words_of(passage.text[end:])
        features |= dict.fromkeys((f"left {word}" for word in before[-_WORDS_NEAR:]), 0.6)
        features |= dict.fromkeys((f"right {word}" for word in after[:_WORDS_NEAR]), 0.6)
    return features


def _ages(passage: Passage) -> list[str]:
    return [f"date {passage.age_of(named)}" for named in passage.dates if named.role != "report"]


def _bag(words: Sequence[str], length: float) -> dict[str, float]:
    """Words as a vector of the given length, so that a long sentence has no more say."""
    return dict.fromkeys(words, length / math.sqrt(len(set(words)) or 1))
