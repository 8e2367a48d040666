"""Execute a notebook with checked parameters, and keep it with its outputs and as a page.

python -m eventlib.study.notebooks NOTEBOOK OUTPUT [NAME=VALUE ...]
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

if __name__ == "__main__":
    # Given this package, jsonschema spends seconds on a grammar that no notebook needs.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]

import nbformat
import papermill
from traitlets.config import Config

from eventlib.atomic import write_whole
from eventlib.errors import InputError
from eventlib.study.parameters import parse_parameters, split_assignments

# Experiments keep millions of small objects, which Python's collector would scan again and again.
COLLECT_SELDOM = "__import__('gc').set_threshold(200_000)"
RELATIVE_LINK = re.compile(r"(?<=\]\()[\w./-]+\.\w+(?=[#)])")


def run_notebook(notebook: Path, output: Path, parameters: dict[str, Any]) -> Path:
    """Write the executed notebook and its page under ``output``, only once every cell has run."""
    # It is slow to load, and make needs no page.
    from eventlib.study.report.pages import write_notebook_page

    return write_notebook_page(execute(notebook, output, parameters))


def execute(notebook: Path, output: Path, parameters: dict[str, Any]) -> Path:
    """Write the executed notebook alone. The report makes its page."""
    (output / "notebooks").mkdir(parents=True, exist_ok=True)
    if notebook.resolve().is_relative_to((output / "notebooks").resolve()):
        raise InputError(f"{notebook} would be overwritten: choose another folder than {output}")
    with tempfile.TemporaryDirectory() as scratch:
        executed = papermill.execute_notebook(
            str(notebook),
            None,
            {"output": str(output), **parameters},
            progress_bar=False,
            stderr_file=sys.stderr,
            shutdown_kernel="immediate",
            extra_arguments=[f"--IPKernelApp.exec_lines={COLLECT_SELDOM}"],
            # Socket files, so that notebooks run side by side never race for a port.
            config=Config(KernelManager={"transport": "ipc", "ip": f"{scratch}/kernel"}),
        )
    _stabilise(executed, parameters)
    _relink(executed, notebook.resolve(), output.resolve())
    executed.metadata = nbformat.read(notebook, as_version=4).metadata
    kept = output / "notebooks" / notebook.name
    write_whole(kept, nbformat.writes(executed) + "\n")
    return kept


def _relink(executed: nbformat.NotebookNode, source: Path, output: Path) -> None:
    """Make the links work from the output folder, where the executed notebooks lie side by side."""
    notebooks = next((each for each in source.parents if each.name == "notebooks"), source.parent)
    root = notebooks.parent
    depth = len(output.relative_to(root).parts) if output.is_relative_to(root) else 1

    def moved(link: re.Match[str]) -> str:
        target = Path(os.path.relpath(source.parent / link[0], root))
        if target.suffix == ".ipynb":
            return target.name
        if target.is_relative_to("figures"):
            return f"../{target.relative_to('figures').as_posix()}"
        return "../" * (depth + 1) + target.as_posix()

    for cell in executed.cells:
        if cell.cell_type == "markdown":
            cell.source = RELATIVE_LINK.sub(moved, cell.source)


def _stabilise(executed: nbformat.NotebookNode, parameters: dict[str, Any]) -> None:
    """Take out what differs from run to run."""
    for cell in list(executed.cells):
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.tags else {}
        if "injected-parameters" in cell.metadata.get("tags", ()):
            given = (f"{name} = {value!r}" for name, value in parameters.items())
            cell.update(id="given", source="\n".join(["# Given for this run", *given]))
            if not parameters:
                executed.cells.remove(cell)
    for count, cell in enumerate((c for c in executed.cells if c.cell_type == "code"), 1):
        # Standard error has timings and paths, and has gone to the terminal.
        cell.outputs = _joined([shown for shown in cell.outputs if shown.get("name") != "stderr"])
        for numbered in (cell, *cell.outputs):
            if "execution_count" in numbered:
                numbered.execution_count = count
        for place, shown in enumerate(cell.outputs):
            _stabilise_data(shown.get("data", {}), table_id=f"T_{count}_{place}")


def _joined(outputs: list[nbformat.NotebookNode]) -> list[nbformat.NotebookNode]:
    """Printed text arrives in pieces that depend on timing, so neighbouring pieces become one."""
    joined: list[nbformat.NotebookNode] = []
    for shown in outputs:
        if joined and shown.output_type == joined[-1].output_type == "stream":
            joined[-1].text += shown.text
        else:
            joined.append(shown)
    return joined


def _stabilise_data(data: dict[str, str], table_id: str) -> None:
    if len(data) > 1:
        data.pop("text/plain", None)
    if "text/plain" in data:
        data["text/plain"] = re.sub(r" at 0x[0-9a-f]+(?=>)", "", data["text/plain"])
    if "text/html" in data:  # pandas draws the ids of a styled table at random
        data["text/html"] = re.sub(r'(?<=["#])T_[0-9a-f]{5}', table_id, data["text/html"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Execute a notebook with checked parameters.")
    parser.add_argument("notebook", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("parameters", nargs="*", metavar="NAME=VALUE")
    parser.add_argument("--planned", action="store_true", help="take the plan's parameters too")
    arguments = parser.parse_args()
    notebook, output = arguments.notebook, arguments.output
    try:
        parameters = parse_parameters([notebook], split_assignments(arguments.parameters))[notebook]
        if arguments.planned:
            plan = json.loads((output / "notebooks" / f"{notebook.stem}.json").read_bytes())
            parameters |= plan["parameters"]
            execute(notebook, output, parameters)
        else:
            run_notebook(notebook, output, parameters)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    except papermill.PapermillExecutionError as error:
        sys.exit(f"{notebook} failed:{error}")


if __name__ == "__main__":
    main()
