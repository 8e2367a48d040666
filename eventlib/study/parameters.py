"""A notebook's parameters, and checked values for them. papermill only warns of a wrong name."""

import ast
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from eventlib.errors import InputError


def declared_parameters(notebook: Path) -> dict[str, Any]:
    """The names and default values in the cell tagged ``parameters``."""
    cells = json.loads(notebook.read_bytes())["cells"]
    (cell,) = (cell for cell in cells if "parameters" in cell["metadata"].get("tags", ()))
    return {
        ast.unparse(line.targets[0]): ast.literal_eval(line.value)
        for line in ast.parse("".join(cell["source"])).body
        if isinstance(line, ast.Assign)
    }


def split_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """
    >>> split_assignments(["alpha=0.1"])
    {'alpha': '0.1'}
    """
    return dict(assignment.partition("=")[::2] for assignment in assignments)


def parse_parameters(
    notebooks: Iterable[Path], given: Mapping[str, str]
) -> dict[Path, dict[str, Any]]:
    """Give each value to the notebooks that declare its name, as the type of its default."""
    declared = {notebook: declared_parameters(notebook) for notebook in notebooks}
    known = sorted(set().union(*declared.values()) - {"output"})
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"unknown parameter {unknown[0]!r}; choose from {', '.join(known)}")
    return {
        notebook: {
            name: _as_type_of(defaults[name], name, text)
            for name, text in given.items()
            if name in defaults
        }
        for notebook, defaults in declared.items()
    }


def _as_type_of(default: Any, name: str, text: str) -> Any:
    convert = {"true": True, "false": False}.__getitem__ if type(default) is bool else type(default)
    try:
        return convert(text.lower() if type(default) is bool else text)
    except (KeyError, ValueError):
        raise InputError(f"parameter {name} must be like {default!r}, not {text!r}") from None
