"""Verdicts as the helpers of release 0.1.0 reach them, each with a notice that says so."""

import logging
from dataclasses import replace
from functools import cache
from typing import Any

from eventlib.study import claims

NOTICE = (
    "This verdict comes from a helper of release 0.1.0, which chooses its conditions and rivals by "
    "a rule that has been superseded. It may differ from the report's."
)


@cache
def _say_once() -> None:
    logging.getLogger(__name__).warning(NOTICE)


def claim(*arguments: Any, **options: Any) -> claims.Claim:
    """Judge a claim, and put the notice in the log and beside the verdict."""
    _say_once()
    judged = claims.claim(*arguments, **options)
    return replace(judged, ours=f"{judged.ours} {NOTICE}", summary=f"{judged.summary} {NOTICE}")
