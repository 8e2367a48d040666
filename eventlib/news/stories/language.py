"""Notice text that is not English, for which the rules on words and dates do not hold."""

from collections.abc import Sequence

from eventlib.text.terms import words

FEWEST_LETTERS = 60
"""A shorter text, such as a headline, may well have none of the usual words."""
LEAST_SHARE = 0.05
_SENTENCES_READ = 20
_ENGLISH = frozenset(
    """the of and to that with for from by at it its is was were are has have had been be will would
    he she they his her their this said says after who which not but over into as on in""".split()  # noqa: SIM905
)
_ALSO_ELSEWHERE = frozenset("of to for by at is was had be will he her over as on in has".split())  # noqa: SIM905
_FOREIGN = frozenset(
    """de la el los las del que en y un una por con para se le les des du et est une dans au sur der
    die das und den von mit ist im ein eine auf nicht zu het een van op zijn il di che della è per
    da do em não uma os og och att på av er det som w z na się je ve bir yang dan ja""".split()  # noqa: SIM905
)


def looks_english(sentences: Sequence[str]) -> bool:
    """Whether English function words are commoner than other languages', in the Latin alphabet.

    >>> looks_english(["The council closed the old harbour bridge on Monday after finding cracks."])
    True
    >>> looks_english(["Der Stadtrat ließ die Hafenbrücke am Montag wegen Betonschäden sperren."])
    False
    """
    found = [word for sentence in sentences[:_SENTENCES_READ] for word in words(sentence)]
    found = [word for word in found if word.isalpha()]
    letters = "".join(found)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return False
    if len(letters) < FEWEST_LETTERS:
        return True
    lower = [word.lower() for word in found]
    english = sum(1 if word not in _ALSO_ELSEWHERE else 0.5 for word in lower if word in _ENGLISH)
    foreign = sum(word in _FOREIGN for word in found)
    is_terse = len(found) < 25 and letters.isascii()
    return english >= foreign and (is_terse or english >= LEAST_SHARE * len(found))
