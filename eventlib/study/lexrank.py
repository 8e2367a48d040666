"""sumy's LexRank, on our sentences and words, so that it needs none of NLTK's downloads."""

from types import SimpleNamespace

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer

from eventlib.text.terms import STOP_WORDS, words


def lexrank(sentences: list[str]) -> list[int]:
    """The places of all the sentences, best first."""
    summarizer, ranked = LexRankSummarizer(Stemmer("english")), list[SimpleNamespace]()
    summarizer.stop_words = STOP_WORDS
    text = Paragraph([Sentence(each, SimpleNamespace(to_words=words)) for each in sentences])
    summarizer(ObjectDocumentModel([text]), ranked.__iadd__)  # A filter sees them best first.
    return [sentence.order for sentence in ranked]
