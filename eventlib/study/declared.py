"""The study's notebooks in reading order, and what each declares in its metadata."""

import json
from pathlib import Path

from eventlib.errors import InputError
from eventlib.study.corpus_choice import CORPORA_OF_TASK


def find_notebooks(folder: Path) -> list[Path]:
    """The notebooks in ``folder`` and its subfolders, in the order of their names."""
    by_name: dict[str, Path] = {}
    for path in [*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]:
        # Their executed copies and manifests share one folder.
        if by_name.setdefault(path.name, path) != path:
            raise InputError(f"{path} has the same name as {by_name[path.name]}: rename one")
    return [by_name[name] for name in sorted(by_name)]


def tasks_of(notebook: Path) -> set[str]:
    """The tasks whose corpora the notebook reads, from ``eventlib.tasks`` in its metadata."""
    metadata = json.loads(notebook.read_bytes()).get("metadata", {})
    tasks = metadata.get("eventlib", {}).get("tasks", [])
    if not (isinstance(tasks, list) and all(task in CORPORA_OF_TASK for task in tasks)):
        known = ", ".join(CORPORA_OF_TASK)
        raise InputError(f"{notebook}: eventlib.tasks must list some of {known}, not {tasks!r}")
    return set(tasks)


def title_of(notebook: Path) -> str:
    """The heading on the notebook's first line."""
    first_cell = json.loads(notebook.read_bytes())["cells"][0]
    return "".join(first_cell["source"]).partition("\n")[0].strip("# ")
