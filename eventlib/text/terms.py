"""Words, stop words and stems.

The stop list holds function words only and the tokeniser keeps numbers whole, since "fire",
"two", "7" and "1,200" are what tell one incident from another.
"""

import re
from functools import cache, lru_cache
from typing import Any

from eventlib.text.accents import composed

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_STOP_WORDS = """
    a about above after again against all also am an and any are as at be because been before
    being below between both but by can could d did didn do does doesn doing don down during each
    few for from further had hadn has hasn have having he her here hers herself him himself his
    how i if in into is isn it its itself just ll m may me might more most must my myself n no nor
    not now of off on once only or other our ours ourselves out over own re s same shall she
    should so some such t than that the their theirs them themselves then there these they this
    those through to too under until up ve very was wasn we were weren what when where which while
    who whom whose why will with would you your yours yourself yourselves
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


def words(sentence: str) -> list[str]:
    """The words and numbers of a sentence, in their own case."""
    return _WORD.findall(composed(sentence))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The word's Porter stem, as NLTK gives it. Stored models are written in these stems.

    >>> [stem(word) for word in ("died", "Dying", "generalizations", "hopping", "hoping", "news")]
    ['die', 'die', 'gener', 'hop', 'hope', 'news']
    """
    return _stemmer().stem(word.lower())


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer  # It takes seconds, which --help must not wait for.

    return PorterStemmer()


def terms(sentence: str) -> list[str]:
    """The Porter stems of a sentence's content words.

    >>> terms("Two of the 1,200 workers died in the fire at Pier 7.")
    ['two', '1,200', 'worker', 'die', 'fire', 'pier', '7']
    """
    return [stem(word) for word in words(sentence.lower()) if word not in STOP_WORDS]
