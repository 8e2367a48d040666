"""Write the versions installed in this conda environment as an environment file: ``make lock``."""

import json
import sys
from importlib.metadata import distributions
from pathlib import Path

from eventlib.atomic import write_whole

HEADER = """\
# The versions that the committed results came from. Written by `make lock`.
# The names are conda's, so pip cannot install it.
# Python and its packages only: conda picks the system libraries for your platform.
name: eventlib
channels:
  - conda-forge
dependencies:
"""


def lock_text(prefix: Path) -> str:
    """The lock file for the environment at ``prefix``: its Python packages, as installed."""
    records = (json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json"))
    pins = sorted(
        f"  - {record['name']}={record['version']}\n"
        for record in records
        if record["name"] in ("python", "ruff")
        or any("site-packages/" in name for name in record["files"])
    )
    if not pins:
        sys.exit(f"{prefix} is not a conda environment")
    return HEADER + "".join(pins) + _pip_section(prefix)


def _pip_section(prefix: Path) -> str:
    folders = [str(folder) for folder in prefix.glob("lib/python*/site-packages")]
    pins = {
        f"      - {package.name.lower()}=={package.version}\n"
        for package in distributions(path=folders)
        if (package.read_text("INSTALLER") or "").strip() == "pip" and package.name != "eventlib"
    }
    return "  - pip:\n" + "".join(sorted(pins)) if pins else ""


if __name__ == "__main__":
    write_whole(sys.argv[1], lock_text(Path(sys.prefix)))
