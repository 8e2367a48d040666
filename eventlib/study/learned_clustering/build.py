"""Rebuild the bundled clustering models, each from the whole of its corpora: ``make models``."""

import tomllib
from dataclasses import replace
from functools import cache

from eventlib.atomic import write_whole
from eventlib.corpora.ecbplus_events import read_openings
from eventlib.corpora.sources import source_folder
from eventlib.documents import Article
from eventlib.news.commands.clusterers import MODEL_FOLDER
from eventlib.news.learned.clustering import fit_model
from eventlib.news.learned.clustering.model import Description
from eventlib.study.labelled_corpora import READERS

RECIPES = tomllib.loads((MODEL_FOLDER / "recipes.toml").read_text(encoding="utf-8"))


@cache
def articles_of(corpus: str) -> list[Article]:
    """A corpus of a recipe. ECB+ leaves out the topics that CEO labels more fully."""
    if corpus in READERS:
        return READERS[corpus](source_folder(corpus))
    in_ceo = {article.topic for article in articles_of("ceo")}
    return read_openings(source_folder(corpus), without_topics=in_ceo)


if __name__ == "__main__":
    for name, recipe in RECIPES.items():
        model = fit_model([a for c in recipe["corpora"] for a in articles_of(c)], choose=False)
        trained_on = f"{model.n_articles:,} {recipe['articles']}"
        model = replace(model, description=Description(name, trained_on, recipe["one_event"]))
        write_whole(MODEL_FOLDER / f"{name}.json", model.to_json())
        print(name, model)
