"""What a column or field is taken to hold, by its name. Writers keep clear of these names."""

import re
from functools import lru_cache

# Where a table has several names of one column, the first here counts and the rest pass through.
_NAMES = {
    "sentence": "sentence sentencetext",
    "sentences": "sentences",
    "documents": "documents",
    "text": "text body content articletext fulltext bodytext maintext articlebody storytext "
    "article story",
    "id": "id extractid summaryid caseid case",
    "document": "document documentid docid doc articleid file filename",
    "position": "position sentencenumber sentenceno sentenceindex sentenceid",
    "event": "event eventid eventnumber",
    "events": "events",
    "chosen": "chosen selected picked inextract insummary",
    "order": "order rank",
    "date": "date published publicationdate publishdate publishedat datepublished pubdate "
    "datepublish publisheddate webpublicationdate",
    "source": "source",
    "topic": "topic",
}
ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
LONGEST_NAME = 40


def role_of(name: str) -> str | None:
    """What a column or field so named is taken to hold."""
    return ROLE_OF.get(key(name))


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() if len(name) <= LONGEST_NAME else ""
