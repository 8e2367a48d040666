"""The readers of MEDIQA-MAS and CSTNews, on made-up files."""

import datetime
import zipfile

import pytest
import xlsxwriter

from eventlib.corpora.cstnews import read_cstnews, read_cstnews_extracts
from eventlib.corpora.mediqa import read_mediqa

REST = ["Rest the sore wrist for a week.", "Ice brings the swelling down.", "Avoid lifting."]
CARE = ["A splint holds the joint still.", "See a doctor if the pain lasts.", "Most heal fully."]


def write_mediqa(folder, part, summaries, *, strict, ending=""):
    folder = folder / "Task2" / part
    folder.mkdir(parents=True)
    path = folder / "Set_Answers.xlsx"
    rows = [("QuestionID", "AnswerID", "Answer")]
    for question in summaries:
        for number, answer in enumerate((REST, CARE)):
            rows.append((question, f"{question}_Answer{number}", " ".join(answer) + ending))
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    if strict:
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
        with zipfile.ZipFile(path, "w") as archive:
            for name, xml in parts.items():
                archive.writestr(
                    name, xml.replace(usual, b"purl.oclc.org/ooxml/spreadsheetml/main")
                )
    lines = [f"{question}||{' '.join(summary)}\n" for question, summary in summaries.items()]
    (folder / "Set_MultiExtractiveSummaries.txt").write_text("".join(lines))


def test_mediqa_traces_each_sentence_and_keeps_the_experts_order(tmp_path):
    trimmed, invented = "Rest the wrist for a week.", "Ice is a kind of frozen water."
    summary = [CARE[1], trimmed, invented, CARE[0], REST[2], CARE[1], REST[1]]
    write_mediqa(tmp_path, "Validation", {3: summary, 4: REST}, strict=True)
    write_mediqa(tmp_path, "Test", {3: REST + CARE}, strict=False)
    validation, test = read_mediqa(tmp_path)["mediqa"]
    assert validation.picks == ((1, 1), (0, 0), (1, 0), (0, 2), (0, 1))
    assert [test.sentence(pick) for pick in test.picks] == REST + CARE
    assert validation.id != test.id


def test_mediqa_gives_one_topic_to_questions_that_share_an_answer(tmp_path):
    write_mediqa(tmp_path, "Validation", {3: REST + CARE, 4: CARE + REST}, strict=False)
    write_mediqa(tmp_path, "Test", {5: REST + CARE}, strict=False, ending=" Ask a nurse.")
    first, second, other = read_mediqa(tmp_path)["mediqa"]
    assert first.topic == second.topic != other.topic


SHARED = "A ponte caiu de manhã."
FIRST = [SHARED, "Ninguém ficou ferido.", "O trânsito parou no centro."]
SECOND = ["A câmara promete obras.", SHARED, "O rio subiu dois metros."]


@pytest.fixture
def cstnews(tmp_path):
    mixed = [
        f"{SHARED} <D2_C7_JB;S2>",
        f"{FIRST[1]} <D2_C7_JB;S1>",  # a wrong tag
        f"{SECOND[2]} <D2_C7_JB;S3.",
        "",
        f"{FIRST[2]} <D1_C7_Folha; p2-s1>",
        SECOND[0],
    ]
    files = {
        "Textos-fonte segmentados/D1_C7_Folha_04-08-2006_14h13.txt.seg": (FIRST, "cp1252"),
        "Textos-fonte segmentados/D2_C7_JB.txt.seg": (SECOND, "utf-8-sig"),
        "Textos-fonte segmentados/analysis.txt": (["Nada."], "utf-8"),
        "Sumarios/Novos sumarios/Extratos/Extrato 1.txt": (mixed, "utf-8"),
        "Sumarios/C7_extrato_humano.txt": ([FIRST[2], SHARED, "Outra coisa."], "cp1252"),
        "Sumarios/C7_sumario_automatico_ordenado.txt": (mixed, "utf-8"),
    }
    for name, (lines, encoding) in files.items():
        path = tmp_path / "experiments" / "C7_Pol_tica - x" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes("\r\n".join(lines).encode(encoding))
    return tmp_path


def test_cstnews_matches_by_text_and_uses_a_tag_only_to_break_a_tie(cstnews):
    (extract,) = read_cstnews(cstnews)["cstnews"]
    assert extract.picks == ((1, 1), (0, 1), (1, 2), (0, 2), (1, 0))
    assert [(list(each.sentences), each.source, each.date) for each in extract.documents] == [
        (FIRST, "Folha", datetime.date(2006, 8, 4)),
        (SECOND, "JB", None),
    ]


def test_cstnews_gives_every_persons_extract_over_the_same_documents(cstnews):
    long, short = read_cstnews_extracts(cstnews)
    assert short.picks == ((0, 2), (0, 0))
    assert (long.topic, long.documents) == (short.topic, short.documents)
    assert long.id != short.id
