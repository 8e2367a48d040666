"""A notebook's parameters, and checked values for them. papermill only warns of a wrong name."""

import ast
import json
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from eventlib.errors import InputError, check_seed


def declared_parameters(notebook: Path) -> dict[str, Any]:
    """The names and default values in the cell tagged ``parameters``."""
    cells = json.loads(notebook.read_bytes())["cells"]
    (cell,) = (cell for cell in cells if "parameters" in cell["metadata"].get("tags", ()))
    return {
        ast.unparse(line.targets[0]): ast.literal_eval(line.value)
        for line in ast.parse("".join(cell["source"])).body
        if isinstance(line, ast.Assign)
    }


def split_assignments(assignments: str | list[str]) -> dict[str, str]:
    """
    >>> split_assignments("alpha=0.1 about='flood, fire'")
    {'alpha': '0.1', 'about': 'flood, fire'}
    """
    try:
        words = shlex.split(assignments) if isinstance(assignments, str) else assignments
    except ValueError as error:
        advice = "put a value with an apostrophe in double quotes"
        raise InputError(f"PARAMS: {str(error).lower()} in {assignments!r}; {advice}") from None
    return dict(word.partition("=")[::2] for word in words)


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
    try:
        if isinstance(default, bool | list | tuple | dict):
            value = ast.literal_eval(text.capitalize() if isinstance(default, bool) else text)
        else:
            value = text if default is None else type(default)(text)
        if default is not None and type(value) is not type(default):
            raise ValueError
    except (SyntaxError, ValueError):
        raise InputError(f"parameter {name} must be like {default!r}, not {text!r}") from None
    if name == "seed":
        check_seed(value)
    if name == "runs" and value < 1:
        raise InputError(f"runs must be 1 or more, not {text}")
    return value
