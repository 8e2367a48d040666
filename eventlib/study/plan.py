"""Decide what ``make reproduce`` runs, and where it writes.

Prints the output folder, and leaves there one parameter file for each notebook. A file is written
only if it would change, so make reruns a notebook when its parameters or its data do.
"""

import argparse
import json
import re
import shlex
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from eventlib.errors import InputError, MissingResourceError
from eventlib.study.corpus_choice import (
    PUBLIC,
    data_digests,
    path_digest,
    settle_corpus,
    tasks_served_by,
)
from eventlib.study.parameters import parse_parameters, split_assignments

COMMITTED = Path("figures")
WORDS_OF_TASK = {"clustering": ("naughton", "clustering"), "ordering": ("zhang", "ordering")}


def task_of(notebook: Path) -> str | None:
    words = notebook.stem.split("_")
    return next((task for task, own in WORDS_OF_TASK.items() if set(own) & set(words)), None)


def output_folder(given: Mapping[str, str]) -> Path:
    """figures/ for the study as committed; for anything else, a folder named after the changes.

    >>> output_folder({"corpus": "sample", "seed": "1"}).as_posix()
    'runs/sample-seed-1'
    """
    if not given:
        return COMMITTED
    exact = "-".join(v if name == "corpus" else f"{name}-{v}" for name, v in sorted(given.items()))
    if re.fullmatch(r"\w[\w.-]*", exact, re.ASCII):
        return Path("runs", exact)
    # make cannot cope with spaces in a name; the checksum keeps different paths apart.
    readable = re.sub(r"\W+", "-", exact, flags=re.ASCII)[-40:].strip("-")
    return Path("runs", f"{readable}-{zlib.crc32(exact.encode()):08x}")


def plan(notebooks: list[Path], given: Mapping[str, str], into: Path | None = None) -> Path:
    parse_parameters(notebooks, given)  # a misspelt name stops the run before any download
    given = {name: value for name, value in given.items() if (name, value) != ("corpus", PUBLIC)}
    corpus = given.get("corpus", PUBLIC)
    if "input_path" in given:
        notebooks = [notebook for notebook in notebooks if "own_articles" in notebook.stem]
    else:
        settled = settle_corpus(corpus)
        if settled != corpus:
            if into:
                raise MissingResourceError("the results cannot be verified without the corpora")
            given["corpus"] = corpus = settled
        served = tasks_served_by(corpus)
        notebooks = [notebook for notebook in notebooks if task_of(notebook) in (None, *served)]

    folder = into or output_folder(given)
    (folder / "notebooks").mkdir(parents=True, exist_ok=True)
    digests = {task: data_digests(corpus, task) for task in WORDS_OF_TASK}
    for notebook, parameters in parse_parameters(notebooks, given).items():
        paths = [parameters[name] for name in parameters if name.endswith(("_path", "_file"))]
        data = [digests.get(task_of(notebook) or ""), *map(path_digest, filter(None, paths))]
        _record(folder, notebook.stem, {"parameters": parameters, "data": data})
    return folder


def _record(folder: Path, notebook: str, inputs: dict[str, Any]) -> None:
    path, text = folder / "notebooks" / f"{notebook}.json", json.dumps(inputs)
    if not path.exists() or path.read_text() != text or _lost_a_result(folder, notebook):
        path.write_text(text)


def _lost_a_result(folder: Path, notebook: str) -> bool:
    path = folder / "manifests" / f"{notebook}.json"
    if not path.exists():
        return task_of(Path(notebook)) is not None
    manifest = json.loads(path.read_bytes())
    images = [exhibit["image"] for exhibit in manifest["exhibits"].values() if "image" in exhibit]
    tables = [f"{name}.csv" for name in manifest["tables"]]
    return not all((folder / name).exists() for name in (*tables, *images))


def main() -> None:
    parser = argparse.ArgumentParser(description="Plan a run of the study.")
    for name in ("corpus", "seed", "runs", "parameters"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--input", dest="input_path", default="")
    parser.add_argument("--into", type=Path)
    options = vars(parser.parse_args())
    into, further = options.pop("into"), shlex.split(options.pop("parameters"))
    given = {name: value for name, value in options.items() if value}
    given |= split_assignments(further)
    try:
        print(plan(sorted(Path("notebooks").glob("*.ipynb")), given, into))
    except (InputError, MissingResourceError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
