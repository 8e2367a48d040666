"""What the notebooks on Zhang, Li and Lu's paper share."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "cases": "reread subsample",
        "conditions": "long_less_short",
        "density": "MATCHED RAW count_sentences density_table excess",
        "swap": "PRECISION alignment_quality rank_agreement spark_twins",
        "table3": "power_table with_tests",
        "yardsticks": "article_agreement",
        "published": "published",
        "walkthrough": "walkthrough",
    },
)
