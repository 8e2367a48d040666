"""What an article is about, and the vectors by which articles are compared."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.documents import Article, title_field
from eventlib.news.stories.boilerplate import reporting_sentences
from eventlib.news.stories.vectors import rows_holding, term_matrix, unit_vectors
from eventlib.text.accents import composed_articles
from eventlib.text.terms import STOP_WORDS, stem, words

Profile = dict[str, float]
"""How much an article makes of each term. A term that it uses as a name starts with NAME_MARK,
or with PERSON_MARK if the name has a title before it."""

NAME_MARK, PERSON_MARK = "@", "#"
_MARKS = NAME_MARK + PERSON_MARK
TITLED_SHARE = 0.2
"""A name is a person's if this share of the articles that use it give it a title."""
HALF_WEIGHT_PLACE = 2
MOST_SENTENCES = 60
NAME_WEIGHT = 2.0
MOST_TERMS = 150
# A folder's own counts may lower a term's weight only so far: in a folder that holds one story,
# the terms that every article shares are the evidence.
RAREST, MOST_FROM_FOLDER, FOLDER_PRIOR = 0.005, 0.03, 500

_TITLED = re.compile(
    r"\b(?:Mrs?|Ms|Dr|Sen|Rep|Gov|[Pp]resident|Senator|Governor|Mayor|[Mm]inister|Chancellor|Premier"
    r"|Speaker|Secretary(?: of State)?|Congress(?:wo)?man|King|Queen|Pope|leader|candidate|nominee)"
    r"\.?,? ([A-Z][\w-]+(?: [A-Z][\w-]+)?)"
)
_UNWANTED = STOP_WORDS | {"lrb", "rrb"}  # Tokenised text writes its brackets so.


@dataclass(frozen=True)
class Likeness:
    """A unit row for each article, four ways, and its day's ordinal or NaN.

    ``terms`` spreads the weight over the details, which tell one happening from the next. It is
    made of ``names`` (who and where) and other ``words`` (what). ``subject`` puts the weight on the
    few rare terms that the article keeps repeating, which last through a long story. ``matter`` is
    the same without people's names.
    """

    terms: csr_matrix
    names: csr_matrix
    words: csr_matrix
    subject: csr_matrix
    matter: csr_matrix
    days: np.ndarray


def profile(article: Article) -> Profile:
    """An article's terms, each counted for less the later it comes. A title counts in full.

    >>> profile(Article("a", ("Floods shut the port of Lorn.",)))
    {'flood': 1.0, 'shut': 1.0, 'port': 1.0, '@lorn': 1.0}
    """
    (article,) = composed_articles([article])
    opening = article.sentences[:MOST_SENTENCES]
    counts: Profile = {}
    capitals: Counter[str] = Counter()
    for rank, place in enumerate(reporting_sentences(opening)):
        weight = 1 / (1 + rank / HALF_WEIGHT_PLACE)
        is_cased = not opening[place].isupper()
        for index, word in enumerate(words(opening[place])):
            if (lower := word.lower()) in _UNWANTED:
                continue
            term = stem(lower)
            counts[term] = counts.get(term, 0) + weight
            if word.islower():
                capitals[term] -= 1
            elif index and is_cased and word[0].isupper():
                capitals[term] += 1
    if counts and (title := title_field(article.fields)):
        for word in words(title.lower()):
            if word not in _UNWANTED:
                counts[stem(word)] = counts.get(stem(word), 0) + 1
    titled = words(" ".join(_TITLED.findall(" ".join(opening))).lower())
    marks = dict.fromkeys(map(stem, titled), PERSON_MARK)
    return {
        marks.get(term, NAME_MARK) + term if capitals[term] > 0 else term: count
        for term, count in counts.items()
    }


def measure_likeness(
    profiles: Sequence[Profile], dates: Sequence[date | None], usual: Mapping[str, float]
) -> Likeness:
    """``usual`` is the share of all news that holds each term."""
    marked, keys = term_matrix(_strongest(bag, usual) for bag in profiles)
    # A name in one article is still the same term as a plain word in another.
    to_terms, terms = term_matrix({key.lstrip(_MARKS): 1} for key in keys)
    is_name = np.array([key[0] in _MARKS for key in keys], dtype=bool)
    is_titled = np.array([key[0] == PERSON_MARK for key in keys], dtype=bool)
    uses = rows_holding(marked)
    is_person = (uses * is_titled) @ to_terms > TITLED_SHARE * (uses @ to_terms)
    in_news = np.array([usual.get(term, 0) for term in terms]) + RAREST
    here = rows_holding(marked @ to_terms) / (len(profiles) + FOLDER_PRIOR)
    rarity = -np.log((in_news + np.minimum(here, MOST_FROM_FOLDER)).clip(max=0.99))

    def vectors(counts: csr_matrix, key_weights: np.ndarray, weights: np.ndarray) -> csr_matrix:
        matrix = counts.multiply(key_weights).tocsr() @ to_terms
        matrix.eliminate_zeros()
        matrix.sort_indices()
        return unit_vectors(matrix, weights)

    dampened, emphasis = marked.sqrt(), np.where(is_name, NAME_WEIGHT, 1)
    rare_in_news = np.log(in_news.clip(max=0.99)) ** 2
    return Likeness(
        terms=vectors(dampened, emphasis, rarity),
        names=vectors(dampened, is_name, rarity),
        words=vectors(dampened, ~is_name, rarity),
        subject=vectors(marked, emphasis, rare_in_news),
        matter=vectors(marked, emphasis * (to_terms @ ~is_person), rare_in_news),
        days=np.array([day.toordinal() if day else np.nan for day in dates]),
    )


def cosines_among(vectors: csr_matrix, rows: np.ndarray) -> np.ndarray:
    """The dot products of some rows, rounded so that ties fall alike on every machine."""
    chosen = vectors[rows]
    return (chosen @ chosen.T).toarray().round(9)


def _strongest(bag: Profile, usual: Mapping[str, float]) -> Profile:
    if len(bag) <= MOST_TERMS:
        return bag

    def strength(key: str) -> float:
        term = key.lstrip(_MARKS)
        emphasis = 1 if term == key else NAME_WEIGHT
        return bag[key] ** 0.5 * emphasis * (1 - usual.get(term, 0)) ** 4

    return {key: bag[key] for key in sorted(bag, key=strength, reverse=True)[:MOST_TERMS]}
