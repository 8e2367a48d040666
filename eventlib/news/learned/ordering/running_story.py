"""Tell a story that unfolds over weeks from one that is told again weeks later.

Reports of a crisis each bring the news of their day, and read best in order of date. A report of a
trial goes over the crime again, and there the date of an article says little about where its
sentences belong. What sets the two apart is whether distant articles say the same things.

The rule is needed because the learned weights alone do poorly on Backgrounds. Its two limits on
the echo are about the highest that cost nothing on ECB+, whose articles retell their story.
"""

import numpy as np

from eventlib.news.learned.ordering.source_sentences import Sources

DISTANT_DAYS = 7
# The highest echoes at which ordering by date cost nothing on ECB+, whose articles retell.
ECHO_IF_ALL_DATED = 0.13
ECHO_IF_SOME_UNDATED = 0.075


def is_running_story(sources: Sources) -> bool:
    """Whether the picks span a week or more, and distant articles hardly echo them.

    An echo is the cosine of a pick with the closest sentence of an article that is dated a week or
    more from its own. The mean is over all such pairs of a pick and an article.
    """
    own_day = sources.day[sources.article[sources.picked]]
    if not (abs(own_day[:, None] - own_day) >= DISTANT_DAYS).any():
        return False
    echoes = np.column_stack([sources.cosines[:, span].max(axis=1) for span in sources.articles])
    is_distant = abs(own_day[:, None] - sources.day) >= DISTANT_DAYS
    limit = ECHO_IF_SOME_UNDATED if np.isnan(own_day).any() else ECHO_IF_ALL_DATED
    return bool(echoes[is_distant].mean() < limit)
