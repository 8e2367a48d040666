"""What a notebook declares in its call of ``Results``, read without running the notebook."""

import ast
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# For a notebook that does not say: release 0.2.0 went by these words in the file's name.
TASKS_OF_WORD = {
    **dict.fromkeys(["naughton", "clustering"], {"clustering"}),
    **dict.fromkeys(["zhang", "ordering"], {"ordering"}),
    "own_method": {"clustering", "ordering"},
    "story": {"story"},
}
PAGES = ("naughton", "zhang", "our-methods")


def tasks_of(notebook: Path) -> set[str]:
    """The tasks whose corpora the notebook reads."""
    for call in _calls_of_results(notebook):
        for keyword in call.keywords:
            if keyword.arg == "task" and isinstance(keyword.value, ast.Constant):
                return set(str(keyword.value.value).split())
    return set().union(*(tasks for word, tasks in TASKS_OF_WORD.items() if word in notebook.stem))


def page_of(manifest: dict[str, Any]) -> str:
    """The page of the report that shows a notebook's results."""
    by_name = next((page for page in PAGES if page in manifest["notebook"]), PAGES[-1])
    return manifest.get("page") or by_name


def _calls_of_results(notebook: Path) -> Iterator[ast.Call]:
    for cell in json.loads(notebook.read_bytes())["cells"]:
        lines = "".join(cell["source"]).splitlines()
        source = "\n".join(line for line in lines if not line.startswith(("%", "!")))
        if cell["cell_type"] != "code" or "Results(" not in source:
            continue
        try:
            tree = ast.parse(source)
        except SyntaxError:  # IPython's own syntax, or a fault that the run will report
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Results":
                yield node
