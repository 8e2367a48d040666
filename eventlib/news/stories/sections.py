"""Tell a topic that names a story from one that names a section of a paper, such as "World"."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from eventlib.news.stories.profiles import Profile, cosines_among, measure_likeness

RELATED = 0.05
"""The cosine from which two articles may be on one subject."""
CORE_SHARE = 1 / 3
"""A story's articles may include pages of junk, but one of them is related to over this share.

Both were chosen by comparing the stories of ECB+, SPARK, Timeline17 and the Gun Violence Archive
with random mixtures of their articles.
"""
FEWEST_TO_JUDGE, MOST_COMPARED = 3, 200
_SECTION_WORDS = frozenset(
    """news world international global foreign national nation domestic home local regional metro
    city us uk europe asia africa americas middle east politics business economy finance markets
    money sport sports technology tech science health environment education crime courts law
    entertainment culture arts lifestyle life style travel weather opinion comment analysis general
    other top stories latest breaking headlines uncategorized uncategorised and""".split()  # noqa: SIM905
)


def is_section(topic: str, profiles: Sequence[Profile], usual: Mapping[str, float]) -> bool:
    """Whether it has a section's name, or else its articles have no main subject."""
    words = re.findall(r"\w+", topic.casefold().replace(".", ""))
    if words and _SECTION_WORDS.issuperset(words):
        return True
    profiles = [profile for profile in profiles if profile]
    if len(profiles) < FEWEST_TO_JUDGE:
        return False
    sample = profiles[:: len(profiles) // MOST_COMPARED + 1]
    subjects = measure_likeness(sample, [None] * len(sample), usual).subject
    cosines = cosines_among(subjects, np.arange(len(sample)))
    return bool((cosines >= RELATED).sum(axis=1).max() <= CORE_SHARE * len(sample))
