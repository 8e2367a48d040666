import csv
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


def test_the_page_of_incidents_says_how_often_a_row_was_measured_to_be_wrong(root):
    with (root / "benchmarks" / "results" / "incidents.csv").open(encoding="utf-8") as file:
        values = {tuple(row[:4]): row[4] for row in csv.reader(file)}
    assert "about one row in two" in FIRST_DRAFT
    assert 0.45 <= float(values["shootings", "incidents wholly right", "bundled judge", ""]) <= 0.55


def test_the_table_of_faults_in_key_rows_counts_the_labels(root):
    with (root / "benchmarks" / "results" / "key_rows.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    counts = Counter(row["model_labelled_fault"] for row in rows)
    page = (root / "docs" / "benchmarks.md").read_text(encoding="utf-8")
    for fault, count in counts.items():
        assert re.search(rf"^\| {fault}.*? \| {count} \|$", page, re.MULTILINE), fault
