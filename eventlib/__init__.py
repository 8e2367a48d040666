"""Find what happened in news articles: stories and timelines, incidents, events and summaries.

The names in ``__all__`` are the public interface. Each loads on first use, so importing the
package is quick and loads no model.
"""

from eventlib.lazy import exports

__version__ = "0.4.0"

__all__, __getattr__ = exports(
    __name__,
    {
        "documents": "Article Extract",
        "errors": "InputError MissingResourceError",
        "automata": "Automaton learn_automaton",
        "text.terms": "terms",
        "clustering.similarity": "cosine_matrix",
        "clustering.agglomerate": "agglomerate",
        "corpora.sample": "sample_articles sample_extracts",
        "news.commands": "cluster order score train",
        "news.commands.story": "story",
        "news.commands.incidents": "incidents",
        "news.commands.showing": "show",
        "study.compare": "compare_clusterers compare_orderers",
        "study.tables": "to_latex",
    },
)


def __dir__() -> list[str]:
    return __all__
