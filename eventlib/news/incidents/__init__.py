"""From reports of violence and accidents to a table of incidents: when, where and how many."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "confidence": "SURE",
        "counting": "killed_in",
        "finding": "find_reports",
        "judge": "LIKELY bundled_judge",
        "passages": "Passage",
        "threads": "Thread",
    },
)
