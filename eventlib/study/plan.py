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
from eventlib.study.declared import find_notebooks, tasks_of
from eventlib.study.parameters import declared_parameters, parse_parameters, split_assignments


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
    """Fetch the data, and leave the parameters of each notebook that is to run in the folder.

    ``given`` holds the settings as typed. ``into`` replaces the folder that they would name.
    """
    parse_parameters(notebooks, given)  # a misspelt name stops the run before any download
    given = {name: value for name, value in given.items() if (name, value) != ("corpus", PUBLIC)}
    corpus = given.get("corpus", PUBLIC)
    if "input_path" in given:
        notebooks = [each for each in notebooks if "input_path" in declared_parameters(each)]
    else:
        settled = choice.settle_corpus(corpus)
        if settled != corpus:
            if into:
                raise MissingResourceError("the results cannot be verified without the corpora")
            given["corpus"] = corpus = settled
        if corpus not in (PUBLIC, SAMPLE):
            notebooks = _served_by(corpus, notebooks)

    folder, planned = into or output_folder(given), {}
    record_results = set()
    digests = {task: choice.data_digests(corpus, task) for task in choice.CORPORA_OF_TASK}
    for notebook, parameters in parse_parameters(notebooks, given).items():
        paths = [parameters[name] for name in parameters if name.endswith(("_path", "_file"))]
        paths += [given[name] for name in parameters if os.path.exists(given[name])]
        tasks = sorted(tasks_of(notebook))
        data = [digests.get(task) for task in tasks]
        inputs = {"parameters": parameters, "data": [*data, *map(path_digest, filter(None, paths))]}
        path = folder / "notebooks" / f"{notebook.stem}.json"
        planned[path] = json.dumps(inputs | {"tasks": " ".join(tasks)})
        if tasks:
            record_results.add(path)
    (folder / "notebooks").mkdir(parents=True, exist_ok=True)
    for path in set(folder.glob("notebooks/*.json")) - set(planned):
        for stale in folder.glob(f"*/{path.stem}.*"):
            stale.unlink()
    for path, text in planned.items():
        lost = _lost_a_result(folder, path, path in record_results)
        if lost or not path.exists() or path.read_text() != text:
            path.write_text(text)
    return folder


def _served_by(corpus: str, notebooks: list[Path]) -> list[Path]:
    served = set(choice.tasks_served_by(corpus))
    usable = [each for each in notebooks if tasks_of(each) and tasks_of(each) <= served]
    if not usable:
        raise InputError(f"no notebook can run on the corpus {corpus!r} alone")
    return usable


def _lost_a_result(folder: Path, planned: Path, records_results: bool) -> bool:
    path, files = folder / "manifests" / planned.name, [f"notebooks/{planned.stem}.ipynb"]
    if path.exists():
        manifest = json.loads(path.read_bytes())
        files += [f"{name}.csv" for name in manifest["tables"]]
        for name, exhibit in manifest["exhibits"].items():
            drawn = "image" in exhibit
            files += [exhibit["image"], f"print/{name}.pdf"] if drawn else [f"print/{name}.tex"]
    elif records_results:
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
        print(plan(find_notebooks(Path("notebooks")), given, into))
    except (InputError, MissingResourceError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
