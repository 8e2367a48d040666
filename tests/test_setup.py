"""What is imported is declared, and the ways of installing it agree."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

PYPI_NAME = {
    "bs4": "beautifulsoup4",
    "dateutil": "python-dateutil",
    "docx": "python-docx",
    "IPython": "ipython",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
}
CONDA_NAME = {"matplotlib": "matplotlib-base", "nbconvert": "nbconvert-core", "typst": "typst-py"}


def declared(root, *extras):
    """The name and the least version of each requirement."""
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    lists = [project["dependencies"], *map(project["optional-dependencies"].get, extras)]
    return dict(re.match(r"([\w-]+)(?:>=([\d.]+))?", x).groups() for each in lists for x in each)


def listed(path, indent=" +"):
    """The packages of an environment file. Conda's are indented by two spaces, and pip's by six."""
    text = path.read_text().partition("dependencies:")[2]
    return dict(re.findall(rf"^{indent}- ([\w.-]+)[>=]*([\d.]*)[^:\n]*$", text, re.MULTILINE))


def imported(path):
    code = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = (cell for cell in json.loads(code)["cells"] if cell["cell_type"] == "code")
        code = "\n".join("".join(cell["source"]) for cell in cells)
    modules = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module)
    packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    return {PYPI_NAME.get(name, name) for name in packages - {"eventlib"}}


def test_what_is_imported_is_declared(root):
    library, study = declared(root, "dask"), declared(root, "dask", "study")
    undeclared = [
        (path.name, name)
        for path in [*root.glob("eventlib/**/*.py"), *root.glob("notebooks/*.ipynb")]
        for is_study in [{"study", "notebooks"} & set(path.relative_to(root).parts)]
        for name in imported(path) - (study if is_study else library).keys()
    ]
    assert undeclared == []


def test_conda_and_the_lock_have_what_pip_has(root):
    def numbers(version):
        return [int(number) for number in re.findall(r"\d+", version or "")]

    wanted, locked = listed(root / "environment.yml"), listed(root / "environment.lock.yml")
    assert wanted.keys() <= locked.keys()
    for name, least in declared(root, "dask", "study", "dev").items():
        if (name := CONDA_NAME.get(name, name)) != "eventlib":
            assert name in wanted and numbers(locked[name]) >= numbers(least), name


@pytest.fixture
def make(root, tmp_path):
    """Run make in a copy of the files that set-up reads."""
    for name in ("Makefile", "pyproject.toml", "environment.yml", "environment.lock.yml"):
        shutil.copy(root / name, tmp_path)
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    return lambda *arguments: subprocess.run(
        ["make", *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def test_conda_is_found_and_given_every_package_and_one_channel(make, tmp_path):
    (tmp_path / "micromamba").write_text('#!/bin/sh\necho "$@" > asked\nexit 1\n')
    (tmp_path / "micromamba").chmod(0o755)
    make("setup")
    assert "--override-channels --channel conda-forge" in (tmp_path / "asked").read_text()
    for name, indent in (("packages.txt", "  "), ("pip-packages.txt", " " * 6)):
        given = [re.split("[>=]", x)[0] for x in (tmp_path / "build" / name).read_text().split()]
        assert given and given == [*listed(tmp_path / "environment.yml", indent)]


def test_pip_refuses_the_lock_and_keeps_the_old_environment(make, tmp_path):
    (tmp_path / ".venv").mkdir()
    run = make("setup", "CONDA=", "ENVIRONMENT=environment.lock.yml")
    assert run.returncode and "needs micromamba" in run.stderr
    assert (tmp_path / ".venv").exists()
