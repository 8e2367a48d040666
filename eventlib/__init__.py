"""Find what happened in news articles: stories and timelines, incidents, events and summaries.

The names in ``__all__`` are the public interface. Each loads on first use, so importing the
package is quick and loads no model.
"""

from importlib import import_module
from typing import Any

__version__ = "0.4.0"

_HOME_OF = {
    "Article": "documents",
    "Extract": "documents",
    "InputError": "errors",
    "MissingResourceError": "errors",
    "Automaton": "automata",
    "learn_automaton": "automata",
    "terms": "text.terms",
    "cosine_matrix": "clustering.similarity",
    "agglomerate": "clustering.agglomerate",
    "sample_articles": "corpora.sample",
    "sample_extracts": "corpora.sample",
    "cluster": "news.commands",
    "order": "news.commands",
    "score": "news.commands",
    "train": "news.commands",
    "story": "news.commands.story",
    "incidents": "news.commands.incidents",
    "show": "news.commands.showing",
    "compare_clusterers": "study.compare",
    "compare_orderers": "study.compare",
    "to_latex": "study.tables",
}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'eventlib' has no attribute {name!r}")
    return getattr(import_module(f"eventlib.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
