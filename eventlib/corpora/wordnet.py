"""Find WordNet in the data folder, or wherever NLTK already looks."""

import nltk
from nltk.corpus.reader import CorpusReader
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.corpus.util import LazyCorpusLoader

from eventlib.corpora.sources import data_folder
from eventlib.errors import MissingResourceError


class _EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the map that serves only other languages, which takes half the time to load."""


_OTHER_LANGUAGES = LazyCorpusLoader("omw-2.0", CorpusReader, r".*\.tab")  # never loaded
_WORDNET = LazyCorpusLoader("wordnet", _EnglishWordNet, _OTHER_LANGUAGES)


def load_wordnet() -> WordNetCorpusReader:
    folder = str(data_folder().resolve() / "nltk_data")
    if folder not in nltk.data.path:
        nltk.data.path.insert(0, folder)
    try:
        _WORDNET.ensure_loaded()
    except LookupError as error:
        raise MissingResourceError("WordNet is missing: run `eventlib fetch tools`") from error
    return _WORDNET
