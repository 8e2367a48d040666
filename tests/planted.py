"""Labelled articles with a planted answer."""

import random

from eventlib import Article
from eventlib.clustering.labels import renumber

FILLER = "river market road north council bridge field school harbour evening people town".split()  # noqa: SIM905
TRIGGERS = {"exploded": 1, "detonated": 1, "drowned": 2, "sank": 2, "stood": 0}


def planted_articles(count, seed, event_of=TRIGGERS):
    """An event is told only by a trigger word. Two different words tell each one."""
    generator, articles = random.Random(seed), []
    for number in range(count):
        triggers = generator.choices(list(event_of), [1, 1, 1, 1, 3], k=10)
        sentences = [
            " ".join(generator.sample([*generator.sample(FILLER, 5), t], 6)) for t in triggers
        ]
        articles.append(
            Article(str(number), tuple(sentences), renumber(map(event_of.get, triggers)))
        )
    return articles
