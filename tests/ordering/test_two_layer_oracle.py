"""Section 5.2 once more in plain loops, a sentence pair at a time, to check the matrix form."""

from functools import cache
from itertools import product
from statistics import mean

import numpy as np
import pytest

from eventlib.corpora.lexicons import load_lexicon
from eventlib.corpora.sample import sample_extracts
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.peers import Settings


def plain_order(orderer, lexicon, settings, block_of):
    picks, articles = orderer.picks, orderer.articles
    units = list({m.entity for article in articles for each in article for m in each.mentions})
    day = {pick: orderer.extract.documents[pick[0]].date for pick in picks}

    def blend(alpha, first, second):
        return alpha * first + (1 - alpha) * second

    @cache
    def mu(a, b):
        pairs = product(articles[a[0]][a[1]].events(), articles[b[0]][b[1]].events())
        values = [
            blend(
                settings.alpha2,
                lexicon.term_similarity(x.term, y.term),
                len(x.entities & y.entities) / (len(x.entities | y.entities) or 1),
            )
            for x, y in pairs
        ]
        return mean(values or [0])

    @cache
    def vector(pick):
        own = {mention.entity for mention in articles[pick[0]][pick[1]].mentions}
        values = np.array([sum(lexicon.entity_weight(u, entity) for entity in own) for u in units])
        return values / (np.linalg.norm(values) or 1)

    def sim(a, b):
        if not all(0 <= place < len(articles[document]) for document, place in (a, b)):
            return 0
        return blend(settings.alpha3, mu(a, b), vector(a) @ vector(b))

    @cache
    def step(previous, a, b):
        before = picks.index(previous) if previous else None
        tc = orderer.centering.bonuses(before, picks.index(a))[picks.index(b)]
        associative = blend(settings.alpha4, mu(a, b), vector(a) @ vector(b) * (1 + tc))
        substitutive = sim(a, (b[0], b[1] - 1)) + sim((a[0], a[1] + 1), b)
        return blend(settings.alpha5, associative, substitutive) * (0.8 if day[a] > day[b] else 1)

    def block(pick):
        return [other for other in picks if block_of[other] == block_of[pick]]

    openers = [a for a in picks if a == min(b for b in picks if b[0] == a[0])]
    leads = [a for a in openers if day[a] == min(day.values())]
    order = [max(leads, key=lambda a: sum(sim(a, b) for b in picks if b != a))]
    while rest := [pick for pick in picks if pick not in order]:
        previous, anchor = [None, *order][-2:]
        candidates = [pick for pick in block(anchor) if pick in rest] or max(
            map(block, rest),
            key=lambda to: mean(step(None, a, b) for a in block(anchor) for b in to),
        )
        order.append(max(candidates, key=lambda pick: round(step(previous, anchor, pick), 9)))
    return order


@pytest.mark.parametrize("index", range(0, 12, 3))
def test_the_orderer_equals_the_plain_loops(index):
    extract, lexicon = sample_extracts()[index], load_lexicon("wordnet")
    orderer = Orderer(extract, Reader(parse_sentences, lexicon).read(extract), lexicon)
    random = np.random.default_rng(index)
    for clusters in 1, 3, 5:
        alphas = {f"alpha{number}": random.random() for number in range(2, 6)}
        settings = Settings(**alphas, sentence_clusters=clusters)
        blocks = orderer.sentence_layer(settings, 0).memberships.argmax(axis=1)
        block_of = dict(zip(orderer.picks, blocks, strict=True))
        assert orderer.order(settings) == plain_order(orderer, lexicon, settings, block_of)
