"""What release 0.1.0's notebooks call in ``study.zhang.effects``."""

import pandas as pd

from eventlib.study.zhang.effects import COLUMNS


def first_layout(effects: pd.DataFrame, together: str = "method") -> pd.DataFrame:
    ordered = effects.iloc[pd.factorize(effects[together])[0].argsort(kind="stable")]
    renamed = ordered.rename(columns={"method": "comparison", "measure": "metric"})
    return renamed[COLUMNS].reset_index(drop=True)
