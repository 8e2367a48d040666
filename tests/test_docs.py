import ast
import csv
import json
import re
from collections import Counter

from eventlib.news.write.incident_view import FIRST_DRAFT


def test_links_lead_to_files(root):
    broken = [
        f"{page.name}: {target}"
        for page in [*root.glob("*.md"), *root.glob("docs/*.md")]
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []


def test_links_within_the_manual_lead_to_headings(root):
    pages = {page.name: page.read_text(encoding="utf-8") for page in root.glob("docs/*.md")}
    headings = {
        (name, re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))
        for name, text in pages.items()
        for heading in re.findall(r"^#+ (.+)", text, re.MULTILINE)
    }
    links = {
        (target or name, anchor)
        for name, text in pages.items()
        for target, anchor in re.findall(r"\]\((\w+\.md)?#([\w-]+)\)", text)
    }
    assert links and links - headings == set()


def test_every_name_that_a_notebook_imports_is_in_the_api(root):
    imported = {
        alias.name
        for notebook in root.glob("notebooks/**/[0-9]*.ipynb")
        for cell in json.loads(notebook.read_bytes())["cells"]
        if cell["cell_type"] == "code"
        for node in ast.walk(ast.parse("".join(cell["source"])))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("eventlib")
        for alias in node.names
    }
    api = (root / "docs" / "api.md").read_text(encoding="utf-8")
    assert imported and imported - set(re.findall(r"`(\w+)[`(]", api)) == set()


def test_the_page_of_incidents_says_how_often_a_row_was_measured_to_be_wrong(root):
    with (root / "benchmarks" / "results" / "incidents.csv").open(encoding="utf-8") as file:
        values = {tuple(row[:4]): row[4] for row in csv.reader(file)}
    assert "about one row in two" in FIRST_DRAFT
    assert 0.45 <= float(values["shootings", "incidents wholly right", "bundled judge", ""]) <= 0.55


def test_the_table_of_faults_in_key_rows_counts_the_labels(root):
    with (root / "benchmarks" / "results" / "key_rows.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    counts = Counter(row["model_labelled_fault"] for row in rows)
    page = (root / "docs" / "accuracy.md").read_text(encoding="utf-8")
    for fault, count in counts.items():
        assert re.search(rf"^\| {fault}.*? \| {count} \|$", page, re.MULTILINE), fault
