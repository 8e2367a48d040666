import errno
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from eventlib.cli import main
from eventlib.news.commands.clusterers import CLUSTER_METHODS
from eventlib.news.commands.orderers import ORDER_METHODS

ROOT = Path(__file__).parents[1]
GOOD = '{"id": "a", "text": "Two men died. A dam fell."}\n'
CLUSTER = "cluster --method baseline --k 2"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("good.jsonl").write_text(GOOD)
    Path("bad.jsonl").write_text(GOOD + "{oops\n" + GOOD.replace('"a"', '"b"'))
    Path("old.jsonl").write_text("old")

    def run(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def is_untouched():
    return Path("old.jsonl").read_text() == "old" and len(os.listdir()) == 3


def test_with_no_output_the_view_is_printed(run):
    view = "a\n2 events in 2 sentences\n  [1] Two men died.\n  [2] A dam fell.\n"
    status, out, error = run(f"{CLUSTER} good.jsonl")
    credit, shown = out.split("\n\n")
    assert (status, shown, error) == (0, view, "")
    assert credit.startswith("Grouped by the baseline method")


def test_a_pipe_in_and_out(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Two men died. A dam fell.")))
    assert json.loads(run(f"{CLUSTER} -o -")[1])["events"] == [1, 2]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{CLUSTER} bad.jsonl -o old.jsonl", "bad.jsonl, line 2: not valid JSON"),
        (f"{CLUSTER} none.txt", "'none.txt': no such file"),
        (f"{CLUSTER} old.jsonl -o ./old.jsonl", "also an input"),
        (f"{CLUSTER} . -o old.jsonl", "also an input"),
        (f"{CLUSTER} good.jsonl -o out.pdf", "use one of .jsonl"),
        (f"{CLUSTER} good.jsonl -o no/out.csv", "there is no folder no"),
        (f"{CLUSTER} good.jsonl --jobs 0", "jobs must be"),
        (f"{CLUSTER} good.jsonl --encoding klingon", "'klingon'"),
        (f"{CLUSTER} old.jsonl --k 0", "k must be"),
        (f"{CLUSTER} good.jsonl --k two", "'two'"),
        ("cluster good.jsonl --method best", "'best'"),
        ("order good.jsonl --method best", "'best'"),
        ("train good.jsonl -o model.json", "line 1: article 'a' has no 'events'"),
        ("train good.jsonl -o model.pkl", "must end in .json"),
        ("score good.jsonl good.jsonl", "has no 'events'"),
        ("order good.jsonl --seed -1", "seed must be"),
        ("train good.jsonl -o model.json --seed 4294967296", "seed must be"),
        ("story good.jsonl --words 0", "words must be"),
        ("show good.jsonl -o old.jsonl", "line 1: article 'a' has no 'events' to show"),
        (f"{CLUSTER} good.jsonl -o {'n' * 300}.csv", "cannot write there"),
        ("fetch nothing", "'nothing'"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, command, message):
    status, out, error = run(command)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error
    assert is_untouched()


def test_a_link_to_the_input_is_the_input(run):
    os.link("good.jsonl", "link.jsonl")
    assert "also an input" in run(f"{CLUSTER} good.jsonl -o link.jsonl")[2]


@pytest.mark.parametrize("output", ["loop.json", "loop.json/out.json"])
@pytest.mark.parametrize("command", [f"{CLUSTER} good.jsonl", "train good.jsonl"])
def test_an_output_that_is_a_loop_of_links_is_refused(run, command, output):
    os.symlink("loop.json", "back.json")
    os.symlink("back.json", "loop.json")
    status, _, error = run(f"{command} -o {output}")
    assert (status, error.count("\n")) == (2, 1)
    assert "symbolic links" in error


def test_no_terminal_escape_is_passed_on(run):
    escape = "\x1b]0;title\x07\x9b2J"
    Path("in.jsonl").write_text(json.dumps({"id": escape, "sentences": [f"{escape}Two died."]}))
    Path(f"{escape}.jsonl").write_text("{oops")
    said = [*run("order in.jsonl")[1:], *run("order in.jsonl -o out.txt")[1:]]
    said += (
        run(f"order in.jsonl '{escape}.jsonl' --skip-bad")[1:] + run(f"show '{escape}.jsonl'")[1:]
    )
    text = "".join(said) + Path("out.txt").read_text(encoding="utf-8")
    assert text.count("Two died.") == 3 and text.count("not valid JSON") == 2
    assert not re.search("[\x1b\x07\x9b]", text)


def test_under_nohup_a_hang_up_is_still_ignored(run, monkeypatch):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGHUP))
    status = run(f"{CLUSTER} good.jsonl -o old.jsonl")[0]
    signal.signal(signal.SIGHUP, before)
    assert status == 0 and "Two men" in Path("old.jsonl").read_text()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_program_that_is_stopped_as_it_writes_leaves_no_draft(run, number):
    program = f"""
import signal
from eventlib.atomic import write_whole
signal.signal({number:d}, signal.SIG_DFL)
write_whole("old.jsonl", (signal.raise_signal({number:d}) or "new" for _ in range(2)))
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    assert subprocess.run([sys.executable, "-c", program], env=environment).returncode == -number
    assert is_untouched()


def test_bad_records_are_skipped_and_listed_when_asked(run):
    Path("old.jsonl").chmod(0o600)
    status, _, error = run(f"{CLUSTER} bad.jsonl --skip-bad -o old.jsonl")
    assert status == 0
    assert "skipped bad.jsonl, line 2" in error and "2 articles and skipped 1" in error
    assert [json.loads(line)["id"] for line in Path("old.jsonl").read_text().splitlines()] == [
        "a",
        "b",
    ]
    assert Path("old.jsonl").stat().st_mode & 0o777 == 0o600


def test_a_full_disk_leaves_the_old_file(run, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    message = "eventlib: old.jsonl: No space left on device\n"
    assert run(f"{CLUSTER} good.jsonl -o old.jsonl") == (1, "", message)
    assert is_untouched()


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        ImportError("libblas.so: failed to map segment from shared object"),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
    ],
)
def test_running_out_of_memory_takes_one_line(run, monkeypatch, error):
    def fail(_):
        raise error

    monkeypatch.setattr(os, "fsync", fail)
    status, _, message = run(f"{CLUSTER} good.jsonl -o old.jsonl")
    assert (status, message.count("\n")) == (1, 1) and "memory ran out" in message
    assert is_untouched()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_the_old_file(run, monkeypatch, number):
    usual = signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
    before = signal.signal(number, usual)  # A background job may ignore it.
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(number))
    outcome = run(f"{CLUSTER} good.jsonl -o old.jsonl")
    signal.signal(number, before)
    assert outcome == (130, "", "eventlib: interrupted\n")
    assert is_untouched()


@pytest.mark.parametrize(
    ("command", "methods"), [("cluster", CLUSTER_METHODS), ("order", ORDER_METHODS)]
)
def test_help_names_every_method(run, command, methods):
    text = re.sub(r"-\s+", "-", run(f"{command} --help")[1])
    assert all(method in text for method in methods)


def test_a_missing_file_is_reported_before_any_heavy_import(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "eventlib", "cluster", tmp_path / "no.txt"]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode == 2 and "eventlib.news.commands" in process.stderr
    assert not re.search(r"\| +(numpy|pandas|nltk|sklearn|spacy|joblib)\n", process.stderr)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        *(f"docs/{name}.md" for name in ("guide", "api")),
    ],
)
def test_the_examples_in_the_docs_run(run, page):
    for folder in ("data/examples", "eventlib/data/sample/articles"):
        shutil.copytree(ROOT / folder, folder)
    manual = (ROOT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```(sh|python)\n(.*?)```", manual, flags=re.DOTALL)
    assert "python" in dict(blocks)
    for language, block in blocks:
        if language == "python":
            exec(block, {})
        else:
            for line in block.splitlines():
                program, arguments = line.partition("  #")[0].split(maxsplit=1)
                if program == "make":  # These would start this very test run.
                    assert f"\n{arguments.strip()}: " in (ROOT / "Makefile").read_text()
                elif program.endswith("papermill"):
                    shutil.copytree(ROOT / "notebooks", "notebooks")
                    quick = ["-p", "runs", "1", "-p", "other_seeds", "0", "-p", "max_states", "9"]
                    command = [sys.executable, "-m", "papermill", *arguments.split(), *quick]
                    subprocess.run(command, check=True)
                    assert Path("runs/notebooks/naughton_table1.csv").exists()
                else:
                    assert (program, run(arguments)[0]) == ("eventlib", 0), line
