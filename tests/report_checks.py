"""What must hold of any folder of results."""

import re
from urllib.parse import unquote

import mistune
from bs4 import BeautifulSoup

FROM_THE_NETWORK = re.compile(
    r"<script |\bfetch\(|\bimport\(|<link(?! rel=\"icon\" href=\"data:)|src=\"\w*:?//|@import"
)
OF_ONE_RUN = re.compile(r"\"papermill\":|\b0x[0-9a-f]{8}|/(tmp|home|Users|work|root)/|\bit/s\b")


def soup_of(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        text = mistune.html(text)
    return BeautifulSoup(text, "html.parser")


def broken_links(pages, within):
    """The links and images of ``pages`` that lead to no file under ``within``, or to no anchor."""
    soups = {page.resolve(): soup_of(page) for page in pages}
    ids = {page: {tag["id"] for tag in soup.select("[id]")} for page, soup in soups.items()}
    broken = []
    for page, soup in soups.items():
        for tag in soup.select("a[href], img[src]"):
            link = tag.get("href") or tag["src"]
            if re.match(r"https?:|data:", link):
                continue
            name, _, anchor = map(unquote, link.partition("#"))
            target = (page.parent / name).resolve() if name else page
            found = target.exists() and target.is_relative_to(within.resolve())
            if not found or anchor and target in ids and anchor not in ids[target]:
                broken.append(f"{page.name}: {link}")
    return broken


def faults_when_served_alone(folder):
    pages = [*folder.glob("*.html"), *folder.glob("*/*.html")]
    assert pages
    online = [page.name for page in pages if FROM_THE_NETWORK.search(page.read_text("utf-8"))]
    return online + broken_links(pages, folder)


def without_images(executed):
    return re.sub(r'"image/png": "[^"]*"', "", executed.read_text(encoding="utf-8"))
