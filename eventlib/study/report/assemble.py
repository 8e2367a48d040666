"""Assemble the notebooks' manifests into claims.csv and the report, as Markdown and as pages."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

import mistune
import pandas as pd

from eventlib.atomic import write_whole
from eventlib.corpora.sources import SOURCES
from eventlib.metrics.orders import average_continuity
from eventlib.study import claims, tables, wording
from eventlib.study.corpus_choice import CORPORA_OF_TASK, SAMPLE
from eventlib.study.declared import find_notebooks, title_of
from eventlib.study.effects import select
from eventlib.study.report.pages import (
    TEMPLATES,
    page_name,
    write_doc_pages,
    write_notebook_page,
    write_page,
)
from eventlib.study.results import PAGES

CLAIM_COLUMNS = ["id", "paper", "claim", "published", "ours", "verdict", "notebook", "effect"]
CLAIM_COLUMNS += ["evidence", "kind", "rests_on", "other_seeds"]
CAVEATS = tomllib.loads(TEMPLATES.get_template("caveats.toml").render())
GLOSSARY = tomllib.loads(
    TEMPLATES.get_template("glossary.toml").render(perfect_ac=average_continuity("ab", "ab"))
)


def as_text(value: object) -> str:
    """Escape Markdown and HTML, so that a corpus's or a user's words stay words.

    >>> print(as_text("<b>|*"))
    &lt;b&gt;\\|\\*
    """
    text = " ".join(str(value).split()).replace("&", "&amp;")
    text = re.sub(r"([\\`*_|~$]|\](?=[(\[:])|\[(?=.*\]\()|^[#+-](?=[# ]))", r"\\\1", text)
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _described(name: str, exhibit: dict[str, Any], folder: Path) -> dict[str, Any]:
    """An exhibit with its files, the terms that it uses, and which of its columns hold results."""
    files = [f"{exhibit['data']}.csv", f"{name}.png", f"print/{name}.pdf"]
    files = [file for file in (*files, f"print/{name}.tex") if (folder / file).exists()]
    words = json.dumps(exhibit, ensure_ascii=False)
    if "image" in exhibit and f"{exhibit['data']}.csv" in files:  # its axes are the CSV's columns
        words += str((folder / files[0]).read_text("utf-8").partition("\n")[0].split(","))
    described = exhibit | {"name": name, "files": files}
    described["terms"] = [term for term, t in GLOSSARY.items() if re.search(t["found"], words)]
    if "rows" in exhibit:
        described["numeric"] = tables.holds_numbers(exhibit["rows"])
        described["labels"] = tables.count_labels(exhibit["rows"])
        if tables.is_paper_shaped(exhibit["columns"]):
            described["papers_columns"] = tables.papers_columns(exhibit["columns"])
    return described


def _place(manifest: dict[str, Any]) -> tuple[int, float, str]:
    declared = manifest.get("place_on_page")
    place = float("inf") if declared is None else declared
    return PAGES.index(manifest["page"]), place, manifest["notebook"]


def _caveats(manifests: list[dict[str, Any]], page: str) -> list[dict[str, str]]:
    """Each caveat of the page's notebooks, once."""
    by_title: dict[str, dict[str, str]] = {}
    for manifest in manifests:
        for caveat in manifest.get("caveats", {}).values() if manifest["page"] == page else ():
            by_title.setdefault(caveat["title"], caveat)
    return list(by_title.values())


def read_results(folder: Path, notebooks: Path) -> dict[str, Any]:
    """Everything that the templates name: the results in ``folder``, and ways to word them."""
    titles = {path.stem: title_of(path) for path in find_notebooks(notebooks)}
    paths = (folder / "manifests" / f"{name}.json" for name in titles)
    manifests = [json.loads(path.read_bytes()) for path in paths if path.exists()]
    manifests.sort(key=_place)
    for m in manifests:
        place = {"page": m["page"], "notebook": m["notebook"]}
        m["exhibits"] = [_described(name, e, folder) | place for name, e in m["exhibits"].items()]
        m["claims"] = [claim | place for claim in m["claims"]]
    judged = [claim for m in manifests for claim in m["claims"]]
    data = {name: digest for m in manifests for name, digest in m["data"].items()}
    return {
        "manifests": manifests,
        "pages": list(dict.fromkeys(m["page"] for m in manifests)),
        "caveats": {page: _caveats(manifests, page) for page in PAGES},
        "exhibits": {e["name"]: e for m in manifests for e in m["exhibits"]},
        "claims": sorted(judged, key=lambda claim: (claim["paper"], len(claim["id"]), claim["id"])),
        "tables": {
            name: pd.read_csv(folder / f"{name}.csv") for m in manifests for name in m["tables"]
        },
        "titles": titles,
        "executed": [name for name in titles if (folder / "notebooks" / f"{name}.ipynb").exists()],
        "on_sample": all(m["settings"]["corpus"] == SAMPLE for m in manifests),
        "own_data": [name for name in data if name not in (*SOURCES, SAMPLE)],
        "sources": {name: SOURCES[name] for name in data if name in SOURCES},
        "corpora": {
            task: [wording.NAMES.get(name, name) for name in names if name in data]
            for task, names in CORPORA_OF_TASK.items()
        },
        "own_outputs": sorted(f"{p.parent.name}/{p.name}" for p in folder.glob("your_*/*")),
        "versions": dict.fromkeys(pair for m in manifests for pair in m["versions"].items()),
        "root": Path(os.path.relpath(notebooks.parent, folder)).as_posix(),
        "has_article": (folder / "article.pdf").exists(),
        "rule": claims,
        "common_caveats": CAVEATS,
        "glossary": GLOSSARY,
        "select": select,
        "series": wording.series,
        "wording": wording,
    }


def write_report(folder: Path, notebooks: Path = Path("notebooks")) -> Path:
    """Report on whichever of ``notebooks`` left results in ``folder``. Returns the first page."""
    context = read_results(folder, notebooks)
    table = pd.DataFrame(context["claims"], columns=CLAIM_COLUMNS)
    write_whole(folder / "claims.csv", table.to_csv(index=False, lineterminator="\n"))

    TEMPLATES.filters["text"] = as_text
    templates = {"README": "report.md"} | dict.fromkeys(context["pages"], "part.md")
    if context["manifests"]:
        templates["about"] = "about.md"

    def rendered(page: str, html: bool) -> str:
        text = TEMPLATES.get_template(templates[page]).render(context, page=page, html=html)
        return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"

    # All the Markdown comes first, since a page keeps only the links whose targets exist.
    for page in templates:
        write_whole(folder / f"{page}.md", rendered(page, html=False))
    write_doc_pages(notebooks.parent / "docs", folder)
    for page in templates:
        write_page(
            folder / page_name(f"{page}.md"), str(mistune.html(rendered(page, True))), folder
        )
    for name in context["executed"]:
        write_notebook_page(folder / "notebooks" / f"{name}.ipynb")
    return folder / "index.html"
