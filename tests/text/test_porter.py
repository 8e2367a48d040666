import random

from nltk.stem.porter import PorterStemmer

from eventlib.corpora.sample import sample_articles
from eventlib.text import porter
from eventlib.text.terms import words

ENDINGS = [
    *(*porter._STEP_2, *porter._STEP_3, *porter._STEP_4),
    *(
        "",
        "s",
        "ss",
        "sses",
        "ies",
        "ied",
        "eed",
        "ed",
        "ing",
        "y",
        "ly",
        "ally",
        "logy",
        "e",
        "ll",
    ),
]


def test_stems_are_nltks():
    chance = random.Random(0)
    known = {word for article in sample_articles() for s in article.sentences for word in words(s)}
    made_up = {
        "".join(chance.choices("aeiouyybcllnsttwxzé", k=chance.randint(0, 5)))
        + "".join(chance.choices(ENDINGS, k=chance.randint(1, 2)))
        for _ in range(20_000)
    }
    irregular = {word.lower() for forms in PorterStemmer().pool.items() for word in forms}
    oracle = PorterStemmer(PorterStemmer.NLTK_EXTENSIONS).stem
    tried = {word.lower() for word in known} | made_up | irregular
    assert {word for word in tried if porter.stem(word) != oracle(word)} == set()
