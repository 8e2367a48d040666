"""What the judge needs to tell today's incident from an earlier one, a total, or a fiction."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from eventlib.news.incidents import cues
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
    lead_vector = np.mean([each.vector for each in lead], axis=0)
    of_article = _bag([f"lead {word}" for each in lead for word in each.words], 1.5)
    of_article |= {f"lead {age}": 1.0 for each in lead for age in _ages(each)}
    of_article |= {f"article {age}": 0.5 for each in passages for age in _ages(each)}
    of_article["lead aftermath"] = any(cues.tells_aftermath(each.text.lower()) for each in lead)
    of_article |= {f"lead cue {cue}": 1.0 for each in lead for cue in each.cues}
    examples = []
    for before, passage in zip([None, *passages], passages, strict=False):
        vector = passage.vector
        features = _of_passage(passage) | of_article
        if before and not passage.dates:
            features |= {f"previous {age}": 1.0 for age in _ages(before)}
        if passage not in lead:
            features["vectors: like the lead"] = 2 * float(vector @ lead_vector)
        examples.append(Example(features, np.concatenate([vector, lead_vector / 2])))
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
    features = dict(of_passage.features)
    features[f"size {min(int(2 * math.log10(count.value + 1)), 7)}"] = 1.0
    features["size"] = math.log10(count.value + 1)
    start, end = count.span or (0, 0)
    if count.span:
        clause = passage.text[start:].partition(", ")[0].lower()
        features |= {f"clause cue {cue}": 1.0 for cue in cues.cues_in(clause)}
        before, after = words_of(passage.text[:start]), words_of(passage.text[end:])
        features |= dict.fromkeys((f"left {word}" for word in before[-_WORDS_NEAR:]), 0.6)
        features |= dict.fromkeys((f"right {word}" for word in after[:_WORDS_NEAR]), 0.6)
    return Example(features, np.concatenate([of_passage.vector, passage.encoding.mean(start, end)]))


def _ages(passage: Passage) -> list[str]:
    return [f"date {passage.age_of(named)}" for named in passage.dates if named.role != "report"]


def _bag(words: Sequence[str], length: float) -> dict[str, float]:
    """Words as a vector of the given length, so that a long sentence has no more say."""
    return dict.fromkeys(words, length / math.sqrt(len(set(words)) or 1))
