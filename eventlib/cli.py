"""The command line: a thin shell over the functions in ``eventlib.news.commands``."""

import argparse
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import eventlib
from eventlib.atomic import STOP_SIGNALS, on_stop_signals
from eventlib.errors import InputError, MissingResourceError, printable

_INPUTS = "a text, Word, HTML, feed, JSON, CSV or Excel file, a folder, or - for standard input"
_UPDATING = "; to update, give the earlier output, perhaps corrected, before the new articles"
_OUTPUTS = (
    ".html, .xlsx, .csv, .tsv, .jsonl, .json or .txt; - prints JSON Lines"
    " (default: a readable view)"
)
_OTHER_MODELS = "violence, attack, cyberattack, or a file from `train`"
_ALPHAS = {
    2: "an event's term against its entities (Eq. 10)",
    3: "events against entities, in the similarity of sentences (Eq. 11)",
    4: "events against entities, in associative similarity (Eq. 12)",
    5: "associative against substitutive similarity (Eq. 14)",
}

_NO_MEMORY = "memory ran out; free some, or give fewer articles or fewer --jobs"
_MEMORY_SIGNS = ("allocate memory", "failed to map segment", "can't start new thread", "bad_alloc")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"eventlib: {printable(record.getMessage())}"


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="eventlib",
        description="Find what happened in English news: its stories, timelines and incidents.",
        epilog="Exit status: 0 done, 2 bad input, 1 any other failure, 130 interrupted.",
    )
    parser.add_argument("--version", action="version", version=f"eventlib {eventlib.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        # An option that is left out takes the default of the function that is called.
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )

    story = command("story", "find the stories in articles, each with a summary and a timeline")
    add = story.add_argument
    add("source", nargs="*", type=Path, metavar="INPUT", help=_INPUTS + _UPDATING)
    add("--words", type=int, metavar="N", help="the length of a summary (default 200)")
    add("--days", type=int, metavar="N", help="the number of key days (default: to suit the story)")
    add("--topic", metavar="NAME", help="treat all the input as one story with this name")

    incidents = command(
        "incidents", "list attacks and accidents, with their days, places and tolls"
    )
    add = incidents.add_argument
    add("source", nargs="*", type=Path, metavar="INPUT", help=_INPUTS + _UPDATING)
    add("--topic", metavar="NAME", help="a name to put on every incident")

    for each in (story, incidents):
        add = each.add_argument
        add(
            "--since", metavar="DATE", help="leave out what came before 2024-03-12, 2024-03 or 2024"
        )
        add("--until", metavar="DATE", help="leave out what came after this day, month or year")

    cluster = command("cluster", "group each article's sentences by event")
    add = cluster.add_argument
    add("source", nargs="*", type=Path, metavar="INPUT", help=_INPUTS)
    add("--method", help="learned (the default), mdi or baseline")
    add("--model", metavar="NAME_OR_FILE", help=f"news (the default), {_OTHER_MODELS}")
    add("--automaton", metavar="FILE", help="for mdi: your own automaton, as saved from Python")
    add("--about", metavar="WORDS", help='another type of event, such as "flood, landslide"')
    add("--k", type=int, metavar="N", help="the number of events in each article, if you know it")

    show = command("show", "display stories, incidents, events or extracts as they are")
    about_shown = "the output of another command, perhaps corrected, or your labels"
    show.add_argument("source", nargs="*", type=Path, metavar="INPUT", help=about_shown)

    train = command("train", "fit a model for `cluster` to labelled articles")
    add = train.add_argument
    add("source", nargs="*", type=Path, metavar="LABELLED", help=_INPUTS)
    add("-o", "--output", required=True, metavar="MODEL.json", help="where to write the model")
    add("--model", metavar="START", help=f"a model to begin from: news, {_OTHER_MODELS}")

    order = command("order", "put each extract's sentences in order")
    add = order.add_argument
    add("source", nargs="*", type=Path, metavar="INPUT", help=_INPUTS)
    add("--method", help="learned (the default), two-layer, chronological or position")
    two_layer = order.add_argument_group(
        "two-layer", "Alphas run from 0 to 1, and are tuned by default."
    )
    two_layer.add_argument(
        "--peer", metavar="A-I", help="the paper's variant (default I, the full model)"
    )
    for number, weighed in _ALPHAS.items():
        two_layer.add_argument(
            f"--alpha{number}", type=float, metavar="X", help=f"the weight of {weighed}"
        )

    score = command("score", "score the output of `cluster` or `order` against gold labels")
    add = score.add_argument
    add("gold", metavar="GOLD", help=_INPUTS)
    add("predicted", metavar="PREDICTED", help="the same ids, in any order and format")
    add("--task", help="cluster or order; needed only for bare sentences or a workbook of stories")
    add("-o", "--output", metavar="OUT", help=".json or - for the totals, .csv for each item")

    fetch = command("fetch", "download the public corpora, WordNet and spaCy's model")
    about_names = "tools (that is, wordnet and spacy-model) or a corpus; by default, everything"
    fetch.add_argument("names", nargs="*", metavar="NAME", help=about_names)

    for each in (train, order):
        each.add_argument("--seed", type=int, metavar="N", help="for random choices (default 0)")
    for each in (story, incidents, cluster, show, order):
        each.add_argument("-o", "--output", metavar="OUT", help=_OUTPUTS)
    for each in (story, incidents, cluster, show):
        about = "put the articles' whole text in a page, and not only the sentences that it cites"
        each.add_argument("--full-text", action="store_true", help=about)
    for each in (story, incidents, show):
        each.add_argument("--notes", action="store_true", help="show your own columns in a page")
    for each in (story, incidents, cluster, order):
        _add_running_options(each)
    for each in (story, incidents, cluster, show, train, order, score):
        _add_reading_options(each, can_skip=each is not score)
    return parser


def _add_running_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--jobs", type=int, metavar="N", help="processes to use; -1 is every core (default 1)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def _add_reading_options(parser: argparse.ArgumentParser, *, can_skip: bool) -> None:
    add = parser.add_argument_group("reading").add_argument
    if can_skip:
        add("--skip-bad", action="store_true", help="list bad records and go on without them")
    add("--text-column", metavar="NAME", help="the column of text; in JSON, a path such as a.body")
    add("--id-column", metavar="NAME", help="the column or path that names each article")
    add("--date-column", metavar="NAME", help="the column or path of the date of publication")
    add("--split-on", metavar="PATTERN", help="the text or regular expression between articles")
    add("--date-order", metavar="dmy|mdy|ymd", help="how to read a date such as 01/02/2024")
    add(
        "--input-format",
        metavar="FORMAT",
        help="txt, docx, rtf, html, rss, atom, csv, tsv, xlsx, json(l)",
    )
    add("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = build_parser()
    if not (sys.argv[1:] if arguments is None else arguments):
        parser.print_help(sys.stderr)
        return 2
    options = vars(parser.parse_args(arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_data = options.get("output") == "-"
        sys.stdout.reconfigure(encoding="utf-8" if is_data else None, errors="backslashreplace")
    notices = logging.StreamHandler()
    notices.setFormatter(_OneLine())
    logging.getLogger("eventlib").addHandler(notices)
    try:
        with on_stop_signals(_interrupt):
            status = _run(options.pop("command"), options)
            sys.stdout.flush()
        return status
    except InputError as error:
        return _fail(str(error), 2)
    except MissingResourceError as error:
        return _fail(str(error), 1)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        if _is_lack_of_memory(error):
            return _fail(_NO_MEMORY, 1)
        place, cause = error.filename or options.get("output"), error.strerror or error
        return _fail(f"{place}: {cause}" if place else str(cause), 1)
    except (MemoryError, ImportError, RuntimeError, SystemError) as error:
        if not _is_lack_of_memory(error):
            raise
        return _fail(_NO_MEMORY, 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    finally:
        logging.getLogger("eventlib").removeHandler(notices)


def _is_lack_of_memory(error: BaseException | None) -> bool:
    """A library that cannot be loaded, or a thread that cannot start, has its own way to say so."""
    while error is not None:
        if isinstance(error, MemoryError) or any(sign in str(error) for sign in _MEMORY_SIGNS):
            return True
        error = error.__cause__ or error.__context__
    return False


def _interrupt(number: int, _: object) -> NoReturn:
    """Being told to stop cleans up as Ctrl-C does, and a second signal must not cut that short."""
    for each in STOP_SIGNALS:
        if signal.getsignal(each) is _interrupt:
            signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run(command: str, options: dict[str, Any]) -> int:
    if command == "fetch":
        from eventlib.corpora.tools import fetch_named

        failures = fetch_named(options.get("names", ()))
        for failure in failures:
            _say(failure)
        if not failures:
            _say("everything asked for is in place")
        return 1 if failures else 0
    if command == "score":
        scores = eventlib.score(**options)
        if options.get("output") != "-":
            print(scores)
        return 0
    if not options.get("source"):
        if sys.stdin.isatty():
            raise InputError(f"{command} needs an input: {_INPUTS}")
        options["source"] = "-"
    if command == "train":
        report = eventlib.train(**options).report
        print(report, file=sys.stderr if options["output"] == "-" else sys.stdout, flush=True)
        _say(f"wrote the model; use it with `eventlib cluster --model {options['output']}`")
        return 0
    from eventlib.news.commands.running import TERMINAL
    from eventlib.news.messages import counted

    written = getattr(eventlib, command)(**{"output": TERMINAL, **options})
    is_watched = str(written.path) != "-" and sys.stderr.isatty()
    if written.skipped or is_watched:
        done = counted(written.count, written.kind)
        skipped = f" and skipped {len(written.skipped):,}" if written.skipped else ""
        _say(f"wrote {done}{skipped}")
    return 0


def _say(message: str) -> None:
    with suppress(OSError):  # After a hang-up there is no terminal to tell.
        print("eventlib:", printable(message), file=sys.stderr)


def _fail(message: str, status: int) -> int:
    _say(message)
    return status
