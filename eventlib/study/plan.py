"""Decide what ``make reproduce`` runs, and where it writes.

Prints the output folder, and leaves there one parameter file for each notebook. A file is written
only if it would change, so make reruns a notebook when its parameters or its data do.
"""

import argparse
import json
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path

from eventlib.errors import InputError, MissingResourceError
from eventlib.study import corpus_choice as choice
from eventlib.study.corpus_choice import PUBLIC, SAMPLE, path_digest
from eventlib.study.parameters import parse_parameters, split_assignments

# What a notebook reads, by a word of its name. Any other is taken to read no public corpus.
TASKS_OF_WORD = {
    **dict.fromkeys(["naughton", "clustering"], {"clustering"}),
    **dict.fromkeys(["zhang", "ordering"], {"ordering"}),
    "own_method": {"clustering", "ordering"},
    "story": {"story"},
}


def tasks_of(notebook: Path) -> set[str]:
    return set().union(*(tasks for word, tasks in TASKS_OF_WORD.items() if word in notebook.stem))


def output_folder(given: Mapping[str, str]) -> Path:
    """figures/ for the study as committed; for anything else, a folder named after the changes.

    >>> output_folder({"corpus": "sample", "seed": "1"}).as_posix()
    'runs/sample-seed-1'
    """
    if not given:
        return Path("figures")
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
        settled = choice.settle_corpus(corpus)
        if settled != corpus:
            if into:
                raise MissingResourceError("the results cannot be verified without the corpora")
            given["corpus"] = corpus = settled
        if corpus not in (PUBLIC, SAMPLE):
            served = set(choice.tasks_served_by(corpus)) - {"story"}  # which needs several corpora
            notebooks = [notebook for notebook in notebooks if tasks_of(notebook) <= served]

    folder, planned = into or output_folder(given), {}
    digests = {task: choice.data_digests(corpus, task) for task in choice.CORPORA_OF_TASK}
    for notebook, parameters in parse_parameters(notebooks, given).items():
        paths = [parameters[name] for name in parameters if name.endswith(("_path", "_file"))]
        paths += [given[name] for name in parameters if os.path.exists(given[name])]
        data = [digests.get(task) for task in sorted(tasks_of(notebook))]
        inputs = {"parameters": parameters, "data": [*data, *map(path_digest, filter(None, paths))]}
        planned[folder / "notebooks" / f"{notebook.stem}.json"] = json.dumps(inputs)
    (folder / "notebooks").mkdir(parents=True, exist_ok=True)
    for path in set(folder.glob("notebooks/*.json")) - set(planned):
        for stale in folder.glob(f"*/{path.stem}.*"):
            stale.unlink()
    for path, text in planned.items():
        if not path.exists() or path.read_text() != text or _lost_a_result(folder, path):
            path.write_text(text)
    return folder


def _lost_a_result(folder: Path, planned: Path) -> bool:
    path, files = folder / "manifests" / planned.name, [f"notebooks/{planned.stem}.ipynb"]
    if path.exists():
        manifest = json.loads(path.read_bytes())
        files += [f"{name}.csv" for name in manifest["tables"]]
        for name, exhibit in manifest["exhibits"].items():
            drawn = "image" in exhibit
            files += [exhibit["image"], f"print/{name}.pdf"] if drawn else [f"print/{name}.tex"]
    elif tasks_of(planned):
        return True
    return not all((folder / name).exists() for name in files)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plan a run of the study.")
    for name in ("corpus", "seed", "runs", "parameters"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--input", dest="input_path", default="")
    parser.add_argument("--into", type=Path)
    options = vars(parser.parse_args())
    into, further = options.pop("into"), options.pop("parameters")
    try:
        given = {name: text for name, text in options.items() if text} | split_assignments(further)
        print(plan(sorted(Path("notebooks").glob("*.ipynb")), given, into))
    except (InputError, MissingResourceError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
