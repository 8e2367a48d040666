"""What release 0.1.0's notebooks call in ``study.zhang.swap``."""

import pandas as pd

from eventlib._v01.zhang.effects import first_layout
from eventlib.study.effects import effects
from eventlib.study.zhang.cases import METRICS
from eventlib.study.zhang.effects import PeerScores, stack, tidy


def peer_means(people: PeerScores, rule: PeerScores, *, seed: int) -> pd.DataFrame:
    return stack(
        first_layout(effects(tidy(scores), *METRICS, seed=seed)).assign(aligned_by=name)
        for name, scores in {"people": people, "the rule": rule}.items()
    )
