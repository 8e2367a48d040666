"""Assemble the notebooks' manifests into claims.csv and the report, as Markdown and as pages."""

import json
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

import mistune
import pandas as pd

from eventlib.atomic import write_whole
from eventlib.corpora.sources import SOURCES
from eventlib.evaluation.orders import average_continuity
from eventlib.study import claims, wording
from eventlib.study.corpus_choice import SAMPLE
from eventlib.study.pages import TEMPLATES, page_name, write_notebook_page, write_page

CLAIM_COLUMNS = ["id", "paper", "claim", "published", "ours", "verdict", "notebook", "effect"]
PAGES = ("naughton", "zhang", "our-methods")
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
    columns = zip(*exhibit.get("rows", ()), strict=True)
    numeric = [any(re.match(r"[-+−< ]*\d(?!.*[a-z]{3})", c) for c in cells) for cells in columns]
    terms = {term: t["means"] for term, t in GLOSSARY.items() if re.search(t["found"], words)}
    return exhibit | {"name": name, "files": files, "terms": terms, "numeric": numeric}


def _context(folder: Path, notebooks: Path) -> dict[str, Any]:
    titles = {
        path.stem: json.loads(path.read_bytes())["cells"][0]["source"][0].strip("# \n")
        for path in sorted(notebooks.glob("*.ipynb"))
    }
    paths = (folder / "manifests" / f"{name}.json" for name in titles)
    manifests = [json.loads(path.read_bytes()) for path in paths if path.exists()]
    for m in manifests:
        m["page"] = next((page for page in PAGES if page in m["notebook"]), PAGES[-1])
        place = {"page": m["page"], "notebook": m["notebook"]}
        m["exhibits"] = [_described(name, e, folder) | place for name, e in m["exhibits"].items()]
        m["claims"] = [claim | place for claim in m["claims"]]
    judged = [claim for m in manifests for claim in m["claims"]]
    data = {name: digest for m in manifests for name, digest in m["data"].items()}
    return {
        "manifests": manifests,
        "pages": list(dict.fromkeys(sorted((m["page"] for m in manifests), key=PAGES.index))),
        "exhibits": {e["name"]: e for m in manifests for e in m["exhibits"]},
        "claims": sorted(judged, key=lambda claim: (claim["paper"], len(claim["id"]), claim["id"])),
        "titles": titles,
        "executed": [name for name in titles if (folder / "notebooks" / f"{name}.ipynb").exists()],
        "on_sample": all(m["settings"]["corpus"] == SAMPLE for m in manifests),
        "own_data": [name for name in data if name not in (*SOURCES, SAMPLE)],
        "sources": {name: SOURCES[name] for name in data if name in SOURCES},
        "own_outputs": sorted(f"{p.parent.name}/{p.name}" for p in folder.glob("your_*/*")),
        "versions": dict.fromkeys(pair for m in manifests for pair in m["versions"].items()),
        "root": Path(os.path.relpath(notebooks.parent, folder)).as_posix(),
    }


def write_report(folder: Path, notebooks: Path = Path("notebooks")) -> Path:
    """Report on whichever of ``notebooks`` left results in ``folder``. Returns the first page."""
    context = _context(folder, notebooks)
    table = pd.DataFrame(context["claims"], columns=[*CLAIM_COLUMNS, "evidence"])
    write_whole(folder / "claims.csv", table.to_csv(index=False, lineterminator="\n"))

    TEMPLATES.filters["text"] = as_text
    context |= {"rule": claims, "series": wording.series, "glossary": GLOSSARY}
    templates = {"README": "report.md"} | dict.fromkeys(context["pages"], "part.md")
    # All the Markdown comes first, since a page keeps only the links whose targets exist.
    for html in (False, True):
        for page, template in templates.items():
            text = TEMPLATES.get_template(template).render(context, page=page, html=html)
            if html:
                write_page(folder / page_name(f"{page}.md"), str(mistune.html(text)), folder)
            else:
                write_whole(folder / f"{page}.md", text)
    for name in context["executed"]:
        write_notebook_page(folder / "notebooks" / f"{name}.ipynb")
    return folder / "index.html"


if __name__ == "__main__":
    print("Report:", write_report(Path(sys.argv[1])).resolve())
