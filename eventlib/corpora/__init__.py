"""The registry of public corpora and lexicons, a reader for each, and the bundled sample."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "cache": "parse_cached",
        "ecbplus": "read_stories",
        "cstnews": "read_cstnews_extracts",
        "lexicons": "load_lexicon resolve_verbs verb_sources_here",
        "muc_tolls": "read_muc_deaths",
        "sources": "SOURCES is_present source_folder",
        "spark": "AlignedStory read_propositions",
        "storyline": "read_storyline",
        "verbocean": "read_verbocean",
        "wordnet": "load_wordnet",
    },
)
