import ast
import subprocess
import sys

import eventlib

BASE = {"atomic", "documents", "errors", "stored", "text", "automata"}
ALGORITHMS = {"clustering", "ordering"}
MIDDLE = {"corpora", "evaluation", "stories", "counting", *ALGORITHMS}
MAY_IMPORT = {
    **dict.fromkeys(["documents", "errors", "stored", "automata"], {"atomic", "errors", "stored"}),
    "atomic": set(),
    "text": {"documents"},
    **dict.fromkeys(["evaluation", *ALGORITHMS], BASE),
    "corpora": BASE | {"ordering"},
    "stories": BASE | ALGORITHMS,
    "counting": BASE | ALGORITHMS | {"stories"},
    "io": BASE | MIDDLE,
    "tasks": BASE | MIDDLE | {"io"},
    "cli": BASE | MIDDLE | {"io", "tasks"},
    "study": BASE | MIDDLE | {"io", "tasks"},
}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_imports_run_one_way(root):
    wrong = []
    for path in (root / "eventlib").rglob("*.py"):
        part = path.relative_to(root).parts[1].removesuffix(".py")
        for module in imported_modules(path) if part in MAY_IMPORT else ():
            package, used, *_ = *module.split("."), part
            inside = package == "eventlib" and used not in {part, *MAY_IMPORT[part]}
            if inside or (package == "matplotlib" and part not in ("study", "automata")):
                wrong.append(f"{path.relative_to(root)} imports {module}")
    assert wrong == []


def test_importing_the_package_loads_nothing_heavy():
    code = "import eventlib, sys; print({'numpy', 'nltk', 'spacy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_loads_and_is_documented(root):
    api = (root / "docs" / "api.md").read_text()
    for name in eventlib.__all__:
        assert getattr(eventlib, name).__doc__
        assert f"`{name}" in api
