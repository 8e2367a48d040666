"""Porter's stemmer (1980), with the changes that NLTK makes to it by default.

Importing NLTK takes longer than all else that a command does with one article, so the rules are
here. A test holds them to NLTK's, since stored models are written in its stems.
"""

import re
from functools import lru_cache

_IRREGULAR = {
    **{word: word for word in ("sky", "news", "howe", "proceed", "exceed", "succeed")},
    **{word: word for word in ("inning", "outing", "canning")},
    **{"innings": "inning", "outings": "outing", "cannings": "canning"},
    **{"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"},
}


def _pairs(listed: str) -> dict[str, str]:
    return {pair.partition(">")[0]: pair.partition(">")[2] for pair in listed.split()}


# In each step only the first suffix that fits is tried.
_STEP_2 = _pairs("""
    ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous
    ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive
    biliti>ble fulli>ful
""")
_STEP_3 = _pairs("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
_STEP_4 = _pairs("""
    al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ion> ou> ism> ate> iti> ous> ive>
    ize>
""")
_SHORT_SYLLABLE = re.compile(r"cvc$|^vc$")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """
    >>> [stem(word) for word in ("died", "dying", "generalizations", "hopping", "hoping")]
    ['die', 'die', 'gener', 'hop', 'hope']
    """
    if len(word) <= 2:
        return word.lower()
    word = word.lower()
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _without_tense(_without_plural(word))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    word = _replaced(_step_2(word), _STEP_3, least=1)
    if not word.endswith("ion") or word.endswith(("sion", "tion")):
        word = _replaced(word, _STEP_4, least=2)
    return _tidied(word)


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, "y" is a vowel."""
    shape = ""
    for letter in word:
        is_vowel = letter in "aeiou" or letter == "y" and shape.endswith("c")
        shape += "v" if is_vowel else "c"
    return shape


def _measure(word: str) -> int:
    """Porter's m, which is about the number of syllables."""
    return _shape(word).count("vc")


def _ends_short(word: str) -> bool:
    is_short = _SHORT_SYLLABLE.search(_shape(word))
    return bool(is_short) and (len(word) == 2 or word[-1] not in "wxy")


def _without_plural(word: str) -> str:
    if word.endswith("ies") and len(word) == 4:
        return word[:-1]
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if root == word or "v" not in _shape(root):
        return word
    if root.endswith(("at", "bl", "iz")):
        return root + "e"
    if root[-2:] == 2 * root[-1] and _shape(root)[-1] == "c":
        return root if root[-1] in "lsz" else root[:-1]
    return root + "e" if _measure(root) == 1 and _ends_short(root) else root


def _step_2(word: str) -> str:
    if word.endswith("alli") and _measure(word[:-4]):
        return _step_2(word[:-2])
    if word.endswith("logi"):
        return word[:-1] if _measure(word[:-3]) else word
    return _replaced(word, _STEP_2, least=1)


def _replaced(word: str, suffixes: dict[str, str], least: int) -> str:
    if not word.endswith(tuple(suffixes)):
        return word
    for suffix, replacement in suffixes.items():
        if word.endswith(suffix):
            root = word.removesuffix(suffix)
            return root + replacement if _measure(root) >= least else word
    return word


def _tidied(word: str) -> str:
    if word.endswith("e"):
        measure = _measure(word[:-1])
        if measure > 1 or measure == 1 and not _ends_short(word[:-1]):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
