"""Execute a notebook with checked parameters, and keep it as a self-contained page.

python -m eventlib.study.notebooks NOTEBOOK OUTPUT [NAME=VALUE ...]
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from nbconvert import HTMLExporter
from traitlets.config import Config

from eventlib.atomic import write_whole
from eventlib.errors import InputError
from eventlib.study.parameters import parse_parameters, split_assignments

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


def run_notebook(notebook: Path, output: Path, parameters: dict[str, Any]) -> Path:
    """Write the executed page under ``output``, only once every cell has run."""
    page = output / "notebooks" / f"{notebook.stem}.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        executed = Path(scratch, notebook.name)
        papermill.execute_notebook(
            str(notebook),
            str(executed),
            {"output": str(output), **parameters},
            progress_bar=False,
            request_save_on_cell_execute=False,
            shutdown_kernel="immediate",
            # Socket files, so that notebooks run side by side never race for a port.
            config=Config(KernelManager={"transport": "ipc", "ip": f"{scratch}/kernel"}),
        )
        # The default template loads scripts from the network; the basic one loads nothing.
        exporter = HTMLExporter(
            template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
        )
        body, _ = exporter.from_notebook_node(nbformat.read(executed, as_version=4))
    root = Path(os.path.relpath(notebook.parent.parent, page.parent)).as_posix()
    body = body.replace('.ipynb"', '.html"').replace('href="../', f'href="{root}/')
    html = PAGE.format(title=notebook.stem, body=body)
    write_whole(page, html)
    return page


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
        run_notebook(notebook, output, parameters)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    except papermill.PapermillExecutionError as error:
        sys.exit(f"{notebook} failed:{error}")


if __name__ == "__main__":
    main()
