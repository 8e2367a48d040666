import subprocess
import sys

import eventlib


def test_importing_the_package_loads_nothing_heavy():
    code = "import eventlib, sys; print({'numpy', 'nltk', 'spacy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_loads_and_is_documented(root):
    api = (root / "docs" / "api.md").read_text()
    for name in eventlib.__all__:
        assert getattr(eventlib, name).__doc__
        assert f"`{name}" in api
