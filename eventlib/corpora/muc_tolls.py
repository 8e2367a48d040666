"""MUC's answer key as numbers: how many died in each incident of a message."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

_ENTRY = re.compile(r'(?:^|; )\??\s*([^:";]+): ("[^;]*")')
_DEATH = re.compile(r"(?<!OR )DEATH")


def read_muc_deaths(folder: Path) -> dict[str, list[int | None]]:
    """For each article of ``read_muc``, by its id, the dead of each of its incidents.

    An entry is None where the key gives no number for them.
    """
    incidents: dict[str, dict[str, int | None]] = {}
    for task in json.loads((folder / "triggers.json").read_text(encoding="utf-8")):
        template = task["data"]["template"]
        name, incident = template["MESSAGE: ID"].split()[0], template["MESSAGE: TEMPLATE"].strip()
        if incident != "*":
            incidents.setdefault(f"muc-{name}", {})[incident] = deaths_in(template)
    return {name: list(deaths.values()) for name, deaths in incidents.items()}


def deaths_in(template: Mapping[str, str]) -> int | None:
    """The sum over the targets that died, if each has one number and no other fate.

    >>> effects = 'DEATH: "MINERS"; DEATH: "ADA OKORO"; INJURY: "DRIVER"'
    >>> numbers = '3: "MINERS"; 1: "ADA OKORO"; 1: "DRIVER"'
    >>> deaths_in({"HUM TGT: EFFECT OF INCIDENT": effects, "HUM TGT: NUMBER": numbers})
    4
    """
    effects, numbers = (
        _by_target(template[f"HUM TGT: {slot}"]) for slot in ("EFFECT OF INCIDENT", "NUMBER")
    )
    total = 0
    for target, fates in effects.items():
        if any(map(_DEATH.search, fates)):
            counts = numbers.get(target, [])
            if set(fates) != {"DEATH"} or len(counts) != len(fates):
                return None
            if not all(map(str.isdigit, counts)):
                return None
            total += sum(map(int, counts))
    return total


def _by_target(slot: str) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for value, target in _ENTRY.findall(slot):
        values.setdefault(target, []).append(value.strip())
    return values
