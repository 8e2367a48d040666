"""Assemble the notebooks' manifests into claims.csv, README.md and a self-contained index.html."""

import base64
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

import jinja2
import mistune
import pandas as pd

from eventlib.corpora.sources import SOURCES
from eventlib.study import claims
from eventlib.study.corpus_choice import SAMPLE

NOTEBOOKS = Path("notebooks")
CLAIM_COLUMNS = ["id", "paper", "claim", "published", "ours", "verdict", "notebook", "effect"]


def as_text(value: object) -> str:
    """Escape Markdown and HTML, so that a corpus's or a user's words stay words.

    >>> print(as_text("<b>|*"))
    &lt;b&gt;\\|\\*
    """
    text = " ".join(str(value).split()).replace("&", "&amp;")
    text = re.sub(r"([\\`*_|~$]|\](?=[(\[])|\[(?=.*\]\())", r"\\\1", text)
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _title(notebook: Path) -> str:
    return json.loads(notebook.read_bytes())["cells"][0]["source"][0].strip("# \n")


def _context(folder: Path, notebooks: Path) -> dict[str, Any]:
    paths = sorted((folder / "manifests").glob("*.json"))
    manifests = [json.loads(path.read_bytes()) for path in paths]
    judged = [claim | {"notebook": m["notebook"]} for m in manifests for claim in m["claims"]]
    judged.sort(key=lambda claim: (claim["paper"], int(claim["id"][1:])))
    # The agreement notebook always reads the sample, and says so itself.
    evidence = [m for m in manifests if "agreement" not in m["notebook"]]
    data = list(dict.fromkeys(name for manifest in evidence for name in manifest["data"]))
    return {
        "manifests": manifests,
        "claims": judged,
        "headlines": {name: line for m in manifests for name, line in m["headlines"].items()},
        "titles": {
            path.stem: _title(path)
            for path in sorted(notebooks.glob("*.ipynb"))
            if (folder / "notebooks" / f"{path.stem}.html").exists()
        },
        "on_sample": SAMPLE in data,
        "own_data": [name for name in data if name not in (*SOURCES, SAMPLE)],
        "sources": {name: SOURCES[name] for name in data if name in SOURCES},
        "own_outputs": sorted(f"{p.parent.name}/{p.name}" for p in folder.glob("your_*/*")),
        "verdicts": claims.VERDICTS,
        "rule": claims.RULE,
    }


def write_report(folder: Path, notebooks: Path = NOTEBOOKS) -> Path:
    context = _context(folder, notebooks)
    table = pd.DataFrame(context["claims"], columns=[*CLAIM_COLUMNS, "evidence"])
    table.to_csv(folder / "claims.csv", index=False, lineterminator="\n")

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("eventlib.study"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["text"] = as_text
    report = templates.get_template("report.md")
    sources = Path(os.path.relpath(notebooks, folder)).as_posix()
    readme = report.render(context, image=str, notebook=lambda name: f"{sources}/{name}.ipynb")
    (folder / "README.md").write_text(readme, encoding="utf-8")

    def embedded(name: str) -> str:
        return "data:image/png;base64," + base64.b64encode((folder / name).read_bytes()).decode()

    markdown = report.render(context, image=embedded, notebook=lambda n: f"notebooks/{n}.html")
    body = mistune.create_markdown(escape=False, plugins=["table"])(markdown)
    page = folder / "index.html"
    page.write_text(templates.get_template("page.html").render(body=body), encoding="utf-8")
    return page


if __name__ == "__main__":
    write_report(Path(sys.argv[1]))
