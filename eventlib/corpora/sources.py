"""The registry of public sources, and where their files live."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from eventlib.errors import MissingResourceError


def _unchanged(name: str, content: bytes) -> tuple[str, bytes]:
    return name, content


def _without_top_folder(name: str, content: bytes) -> tuple[str, bytes]:
    """CEO's has a colon in its name, which Windows refuses."""
    return name.partition("/")[2], content


def _with_ascii_name(name: str, content: bytes) -> tuple[str, bytes]:
    """Some of CSTNews's folders have mis-encoded letters, which file systems treat differently."""
    return re.sub(r"[^\x00-\x7f]+", "_", name), content


def _without_addresses(_: str, export: bytes) -> tuple[str, bytes]:
    """MUC's export holds the annotators' e-mail addresses. What is kept knows them by number."""
    tasks = [
        {
            "data": task["data"],
            "annotations": [
                {key: annotation[key] for key in ("completed_by", "was_cancelled", "result")}
                for annotation in task["annotations"]
            ],
        }
        for task in json.loads(export)
    ]
    return "triggers.json", (json.dumps(tasks, sort_keys=True) + "\n").encode()


@dataclass(frozen=True)
class Source:
    """Files of a GitHub repository at a pinned commit.

    ``paths`` are glob patterns of the files as they are kept, and ``digest`` is over those. Where
    they differ from the repository's, ``upstream_paths`` matches the originals, and ``keep`` turns
    the name and bytes of each into what is kept.
    """

    repository: str
    commit: str
    paths: tuple[str, ...]
    digest: str
    citation: str
    terms: str
    upstream_paths: tuple[str, ...] | None = None
    keep: Callable[[str, bytes], tuple[str, bytes]] = _unchanged


PAUTOMAC_PROBLEMS = (6, 7, 9, 24, 26, 27, 40, 42)

SOURCES = {
    "casie": Source(
        "Ebiquity/CASIE",
        "2c8beef56d48e8de6599891c6a5e0e5f0d82e20c",
        ("data/annotation/*.json",),
        "da5e79deef9e09c6527a042081cab8eca34b35bf57c75ff55a7912c63a7099cd",
        "CASIE: Satyapanich, Ferraro and Finin, AAAI 2020",
        "no licence; asks to be cited",
    ),
    "gvc": Source(
        "anastasia-zhukova/Diverse_CDCR_datasets",
        "5273861161ed48e2f9c3e95c88cb9ef71478dbc6",
        tuple(
            f"GVC-prep/output_data/{part}/{name}"
            for part in ("val", "test")
            for name in ("conll.csv", "event_mentions.json")
        ),
        "4af670ca37042c1cf7325125d7363ccd4774e5680d550edc3bdcd1c4b5c162e7",
        "Gun Violence Corpus: Vossen et al., LREC 2018, in a third party's partial conversion",
        "CC BY 4.0",
    ),
    "muc": Source(
        "WayneChen2021/2023-summer-doc-level-ie",
        "893b889f55355565253e0db6014e00ea672882bf",
        ("triggers.json",),
        "d6bc6bcacb0da328ba650255639cab521554add3bfd2de9f437e8a988c5f1fc3",
        "MUC-3 and MUC-4, with triggers from the annotation for Shaar et al., TACL 2025",
        "NIST offers the texts free of charge; the triggers state no licence",
        ("data/trigger_annotations/project-14-at-2023-07-23-23-37-d62bc6b9.json",),
        _without_addresses,
    ),
    "ceo": Source(
        "RoxaneSegers/CEO-Ontology",
        "831da98164a29d15437a0567bd248e1aa43e0c42",
        ("ECB_CEO_*/*.xml",),
        "c0026ae181190a9f47abda8a8515f80d1847223122672193f705d370c43866ac",
        "CEO: Segers, Caselli and Vossen, LREC 2018",
        "the repository says CC BY-SA 4.0, of the ontology",
        ("ECB:CEO_EvaluationCorpus/ECB_CEO_*/*.xml",),
        _without_top_folder,
    ),
    "conflict": Source(
        "Haruhi07/tls-rl",
        "f600cb9d16b0d518a8af71b64fc8ddb617a09f53",
        tuple(
            f"dataset/t17/{archive}/articles.json"
            for archive in ("IraqWar_guardian", "SyrianCrisis_bbc", "SyrianCrisis_reuters")
        ),
        "f9a4a4c3a5d9f34a9747c8ac2c5d6b2d3d61e6dcea5f82bf9e16ebbeccd6fc72",
        "Conflict: texts from Timeline17, Tran, Alrifai and Nguyen, 2013, in a third party's copy; "
        "model-labelled for this study",
        "no licence",
    ),
    "spark": Source(
        "oriern/SPARK",
        "71465f36c83cfef589facadcb014e70c0bad1b3b",
        ("manual_alignments.csv", "derived_datasets/salience.json"),
        "7d754b2cc69494aa10ff3b2e5a260c6220b49b7780dc22af8c3af79860d42fd1",
        "SPARK: The Power of Summary-Source Alignments, Findings of ACL 2024",
        "CC BY-SA 4.0, and Multi-News's terms: non-commercial research and education",
    ),
    "ecbplus": Source(
        "tommasoc80/EventStoryLine",
        "46edefee5e82e0917b823abe0a18bf8c7770f15c",
        ("ECB+_LREC2014/ECB+/*/*.xml",),
        "3daa378f6e2c55cf2b633f93eb059d0224fdaa51934e0e4e5e15736381d4fa78",
        "ECB+: Cybulska and Vossen, LREC 2014",
        "annotation CC BY 3.0",
    ),
    "backgrounds": Source(
        "amazon-science/background-summaries",
        "0af49881d02c41f53f2df34e360bb7a6293f08a6",
        ("data/events.tar.gz",),
        "a531fb760e10a34149a24cb3a9c803b407f4c6033d3c6b3ebfd95e66ad345dae",
        "Backgrounds: Pratapa, Small and Dreyer, EMNLP 2023, on timelines from Timeline17, Crisis "
        "and Social Timeline",
        "CC BY-NC 4.0",
    ),
    "mediqa": Source(
        "abachaa/MEDIQA2021",
        "8d7fe20706dd6af0d089a0252a201c3da78ded8f",
        tuple(
            f"Task2/{part}/MEDIQA2021_Task2_*{part}Set_{name}"
            for part in ("Validation", "Test")
            for name in ("Answers.xlsx", "MultiExtractiveSummaries.txt")
        ),
        "453f3b85b166e6935910fcba09ef1a4c609e2e295404374d31e72e88498c1968",
        "MEDIQA-MAS: Ben Abacha et al., BioNLP 2021",
        "CC BY 4.0",
    ),
    "cstnews": Source(
        "anaschwendler/tcc",
        "79eb0ab73f7967627fe2ea6365a6e4d253a4d59d",
        (
            "experiments/C*/Textos-fonte segmentados/D*.seg",
            "experiments/C*/Sumarios/C*_extrato_humano.txt",
            "experiments/C*/Sumarios/Novos sumarios/Extratos/Extrato *.txt",
        ),
        "2a1d04bbc7b3cb5362d1fdeb1c1a28c5f56210e3701ea88d601f010159b0357a",
        "CSTNews: Cardoso et al., 2011, in a third party's copy",
        "offered for research; no licence seen",
        keep=_with_ascii_name,
    ),
    "storyline": Source(
        "tommasoc80/EventStoryLine",
        "46edefee5e82e0917b823abe0a18bf8c7770f15c",
        ("annotated_data/v1.0/[0-9]*/*.xml.xml",),
        "4a1571c94295cda681e48b73c0c64a7599ea071c2bcba8b4e9d26faa1e5a4221",
        "EventStoryLine: Caselli and Vossen, 2017",
        "annotation CC BY 3.0",
    ),
    "verbocean": Source(
        "hltfbk/Excitement-Open-Platform",
        "e3dac653decf08ea3f31d9ab8a34c3a46692f72e",
        ("core/src/main/resources/VerbOcean/verbocean.unrefined.2004-05-20.txt",),
        "f681a7767df8cfebf10c45754a726d10c7792620275f764ff2649110e1e88712",
        "VerbOcean: Chklovski and Pantel, EMNLP 2004",
        "copyright notice, no licence",
    ),
    "pautomac": Source(
        "tudelft-cda-lab/FlexFringe",
        "4e5ed7d27ab1f561d9eb22454a6b7f21a5f8223a",
        tuple(
            f"data/PAutomaC-competition_sets/{problem}.pautomac{ending}"
            for problem in PAUTOMAC_PROBLEMS
            for ending in (".train", ".test", "_solution.txt")
        ),
        "499dbf67f293005d5b69d48cc266f689dffbb1db144a310915bdf4fa6b83f920",
        "the PAutomaC competition, 2012",
        "academic research only; asks to be cited",
    ),
}


def data_folder() -> Path:
    """Where the corpora live. It may be read-only."""
    return Path(os.environ.get("EVENTLIB_DATA") or platformdirs.user_data_dir("eventlib"))


def cache_folder() -> Path:
    """Where results that can be computed again are kept."""
    return Path(os.environ.get("EVENTLIB_CACHE") or platformdirs.user_cache_dir("eventlib"))


def content_digest(folder: Path, paths: tuple[str, ...]) -> str:
    """SHA-256 over the names and bytes of the files that match ``paths``."""
    digest = hashlib.sha256()
    for name in sorted(
        file.relative_to(folder).as_posix() for pattern in paths for file in folder.glob(pattern)
    ):
        digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()


def is_present(name: str) -> bool:
    return (data_folder() / name).is_dir()


def source_folder(name: str) -> Path:
    """The folder of a source, once its files are known to be the pinned ones."""
    folder, source = data_folder() / name, SOURCES[name]
    if not is_present(name):
        raise MissingResourceError(f"{name} is not in {folder.parent}: run `eventlib fetch {name}`")
    if content_digest(folder, source.paths) != source.digest:
        raise MissingResourceError(
            f"{folder} does not match the pinned digest: move it away and run "
            f"`eventlib fetch {name}`"
        )
    return folder
