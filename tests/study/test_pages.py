import pandas as pd
from bs4 import BeautifulSoup

from eventlib.study.report.pages import write_page


def test_a_phone_gets_all_the_labels_of_a_notebooks_row_in_one_cell(tmp_path):
    table = pd.DataFrame({"corpus": ["GVC"], "method": ["<b>mdi"], "F1": [0.5], "note": ["few"]})
    page = write_page(tmp_path / "a.html", table.to_html(index=False), tmp_path)
    rows = BeautifulSoup(page.read_text("utf-8"), "html.parser").select("tr")
    assert [[cell.text for cell in row.select(":not(.label)")] for row in rows] == [
        ["corpus · method", "F1", "note"],
        ["GVC · <b>mdi", "0.5", "few"],
    ]
