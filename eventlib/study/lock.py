"""Write the versions installed in this conda environment as an environment file: ``make lock``."""

import json
import sys
from pathlib import Path

HEADER = """\
# The versions that the committed results came from. Written by `make lock`.
# Python and its packages only: conda picks the system libraries for your platform.
name: eventlib
channels:
  - conda-forge
  - nodefaults
dependencies:
"""


def lock_text(prefix: Path) -> str:
    records = (json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json"))
    pins = sorted(
        f"  - {record['name']}={record['version']}\n"
        for record in records
        if record["name"] in ("python", "ruff")
        or any(name.endswith(".dist-info/METADATA") for name in record["files"])
    )
    if not pins:
        sys.exit(f"{prefix} is not a conda environment")
    return HEADER + "".join(pins)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(lock_text(Path(sys.prefix)), encoding="utf-8")
