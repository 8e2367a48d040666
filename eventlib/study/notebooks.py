"""Execute a notebook with checked parameters, and keep it as a self-contained page.

python -m eventlib.study.notebooks NOTEBOOK OUTPUT [NAME=VALUE ...]
"""

import argparse
import ast
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from nbconvert import HTMLExporter

from eventlib.errors import InputError

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 1rem }}
img {{ max-width: 100%; height: auto }} pre, .output_subarea {{ overflow-x: auto }}
.input_area {{ background: #f5f5f5; padding: 0 .7rem; border-radius: 4px }}
table {{ border-collapse: collapse; border: 0; font-size: .85rem }} .anchor-link {{ display: none }}
td, th {{ border: 0; border-bottom: 1px solid #ddd; padding: .2rem .6rem; text-align: left }}
</style>
<p><a href="../index.html">Back to the report</a></p>
{body}</html>
"""


def declared_parameters(notebook: Path) -> dict[str, Any]:
    """The names and default values in the cell tagged ``parameters``."""
    declared = papermill.inspect_notebook(str(notebook))
    return {name: ast.literal_eval(entry["default"]) for name, entry in declared.items()}


def parse_parameters(notebook: Path, assignments: list[str]) -> dict[str, Any]:
    """Read NAME=VALUE as the type of the default. papermill would only warn of a wrong name."""
    defaults, parameters = declared_parameters(notebook), {}
    for assignment in assignments:
        name, _, text = assignment.partition("=")
        if name not in defaults:
            raise InputError(f"{notebook.name} has no parameter {name!r}: {', '.join(defaults)}")
        parameters[name] = _as_type_of(defaults[name], name, text)
    return parameters


def _as_type_of(default: Any, name: str, text: str) -> Any:
    if isinstance(default, str):
        return text
    try:
        value = ast.literal_eval(text.capitalize() if isinstance(default, bool) else text)
    except (ValueError, SyntaxError):
        value = text
    allowed = (int, float) if isinstance(default, float) else type(default)
    if default is not None and not isinstance(value, allowed):
        raise InputError(f"parameter {name} must be like {default!r}, not {text!r}")
    return value


def run_notebook(notebook: Path, output: Path, parameters: dict[str, Any]) -> Path:
    """Write the executed page under ``output``, only once every cell has run."""
    page = output / "notebooks" / f"{notebook.stem}.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=page.parent) as scratch:
        executed = Path(scratch, notebook.name)
        papermill.execute_notebook(
            str(notebook),
            str(executed),
            {"output": str(output), **parameters},
            progress_bar=False,
            request_save_on_cell_execute=False,
        )
        # The default template loads scripts from the network; the basic one loads nothing.
        exporter = HTMLExporter(
            template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
        )
        body, _ = exporter.from_notebook_node(nbformat.read(executed, as_version=4))
        html = PAGE.format(title=notebook.stem, body=body.replace('.ipynb"', '.html"'))
        executed.write_text(html, encoding="utf-8")
        executed.replace(page)
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description="Execute a notebook with checked parameters.")
    parser.add_argument("notebook", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("parameters", nargs="*", metavar="NAME=VALUE")
    arguments = parser.parse_args()
    try:
        parameters = parse_parameters(arguments.notebook, arguments.parameters)
        run_notebook(arguments.notebook, arguments.output, parameters)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    except papermill.PapermillExecutionError as error:
        sys.exit(f"{arguments.notebook} failed:{error}")


if __name__ == "__main__":
    main()
