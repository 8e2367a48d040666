"""Find WordNet in the data folder, or wherever NLTK already looks."""

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from eventlib.corpora.sources import data_folder
from eventlib.errors import MissingResourceError


def load_wordnet() -> WordNetCorpusReader:
    folder = str(data_folder().resolve() / "nltk_data")
    if folder not in nltk.data.path:
        nltk.data.path.insert(0, folder)
    try:
        nltk.corpus.wordnet.ensure_loaded()
    except LookupError as error:
        raise MissingResourceError("WordNet is missing: run `eventlib fetch tools`") from error
    return nltk.corpus.wordnet
