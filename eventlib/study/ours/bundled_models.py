"""What the bundled models learn from. ``make models`` runs this module to fit them again."""

import tomllib
from dataclasses import replace
from functools import cache

from eventlib.atomic import write_whole
from eventlib.corpora.ecbplus import read_ecbplus, read_stories
from eventlib.corpora.ecbplus_events import read_openings
from eventlib.corpora.fetch import fetch_source
from eventlib.documents import Article
from eventlib.metrics.stories import is_development
from eventlib.news.commands.clusterers import MODEL_FOLDER
from eventlib.news.learned.clustering.fit import fit_model
from eventlib.news.learned.clustering.model import Description
from eventlib.news.learned.ordering.model import MODEL_FILE as ORDERING_FILE
from eventlib.news.learned.ordering.training import fit_orderer
from eventlib.news.stories.fitting import aligned_to_one, fit_story_model
from eventlib.news.stories.story_model import MODEL_FILE as STORY_FILE
from eventlib.news.stories.story_model import story_model as story_model
from eventlib.study.loading import READERS

RECIPES = tomllib.loads((MODEL_FOLDER / "recipes.toml").read_text(encoding="utf-8"))


@cache
def articles_of(corpus: str) -> list[Article]:
    """A corpus of a recipe. ECB+ leaves out the topics that CEO labels more fully."""
    if corpus in READERS:
        return READERS[corpus](fetch_source(corpus))
    in_ceo = {article.topic for article in articles_of("ceo")}
    return read_openings(fetch_source(corpus), without_topics=in_ceo)


def rebuild_clustering_models() -> None:
    """Each learns from the whole of its recipe's corpora."""
    for name, recipe in RECIPES.items():
        model = fit_model([a for c in recipe["corpora"] for a in articles_of(c)], choose=False)
        trained_on = f"{model.n_articles:,} {recipe['articles']}"
        model = replace(model, description=Description(name, trained_on, recipe["one_event"]))
        write_whole(MODEL_FOLDER / f"{name}.json", model.to_json())
        print(name, model)


def rebuild_ordering_model() -> None:
    """It learns from the whole of ECB+."""
    sets = read_ecbplus(fetch_source("ecbplus"))
    extracts = [extract for members in sets.values() for extract in members]
    write_whole(ORDERING_FILE, fit_orderer(extracts).to_json())
    print(f"{ORDERING_FILE.name}: fitted to {len(extracts)} extracts")


def rebuild_story_model() -> None:
    """It learns from ECB+'s development topics."""
    stories = [s for s in read_stories(fetch_source("ecbplus")) if is_development(s[0].group)]
    aligned = [aligned_to_one(each, place) for each in stories for place in (0, len(each) - 1)]
    write_whole(STORY_FILE, fit_story_model(aligned, stories).to_json())
    print(f"{STORY_FILE.name}: fitted to {len(stories)} stories")


if __name__ == "__main__":
    rebuild_clustering_models()
    rebuild_ordering_model()
    rebuild_story_model()
