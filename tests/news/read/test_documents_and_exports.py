"""Pages, feeds, exports and word processors' files. All their text is model-written."""

import gzip
import json
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import pytest

import eventlib
from eventlib.errors import InputError
from eventlib.news.read import read_articles

TOLD = (
    "A dam fell on the town of Oakby on Monday.",
    "Engineers had warned the council in March that the spillway was cracked.",
    "About 300 people spent the night in the school.",
)
STORIES = [
    ("Dam fails at Oakby", "The Valley Post", "2021-03-25", TOLD),
    ("Roads shut by rain", "Hill Radio", "2021-04-02", ("IN BRIEF, rain fell.", "Roads shut.")),
]
SPELLED = {"2021-03-25": "25 March 2021", "2021-04-02": "2 April 2021"}


@pytest.fixture(autouse=True)
def offline_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for owner, name in ((socket.socket, "connect"), (socket, "getaddrinfo")):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail("a reader used the network"))


def saved(name, content, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return Path(name)


def stories(path, **options):
    found = read_articles(path, **options)
    return [(a.fields.get("title"), a.source, str(a.date), a.sentences) for a in found]


def sentences(source):
    [article] = read_articles(source)
    return article.sentences


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def page(body, head=""):
    return (
        f'<!doctype html><html><head>{head}</head><body><nav><a href="/">Home</a></nav>{body}'
        '<div id="comments"><p>What a shame.</p></div><footer>Legal notices</footer></body></html>'
    )


@pytest.mark.parametrize(
    "layout",
    [
        "<article>{}</article>",
        '<main><div class="entry comments-open">{}</div></main>',
        '<div class="with-sidebar-wrap"><div class="story">{}</div></div>',
        "<table><tr><td>{}</td></tr></table>",
    ],
)
def test_a_saved_page_gives_its_article(layout):
    head = '<meta property="og:site_name" content="The Valley Post">'
    head += '<meta property="article:published_time" content="2021-03-25T08:00:00Z">'
    body = layout.format(f"<h1>Dam fails at Oakby</h1>{paragraphs(TOLD)}")
    assert stories(saved("a.html", page(body, head))) == STORIES[:1]


@pytest.mark.parametrize(
    ("stated", "day"), [("1987-05-02", "1987-05-02"), ("1970-01-01", "None"), ("", "None")]
)
def test_a_page_is_dated_by_its_metadata_and_not_by_its_prose(stated, day):
    head = f'<meta property="article:published_time" content="{stated}">'
    body = f"<article>{paragraphs(TOLD)}<p>It was built on 4 May 1998.</p></article>"
    assert stories(saved("a.html", page(body, head)))[0][2] == day


def test_a_page_with_no_article_is_pointed_out(caplog):
    assert sentences(saved("a.html", "")) == ()
    assert "a.html: found no article on the page" in caplog.text


def test_our_own_pages_are_passed_over(caplog):
    article = saved("news/a.txt", " ".join(TOLD))
    eventlib.show([{"sentences": TOLD, "events": [1, 1, 0]}], output="news/today.html")
    first_release = '<!doctype html><main><div class="eventlib tex2jax_ignore mathjax_ignore">'
    saved("news/old.htm.gz", gzip.compress(f"{first_release}{paragraphs(TOLD)}".encode()))
    assert sentences("news") == TOLD and not caplog.text
    assert sentences([Path("news/today.html"), article]) == TOLD
    assert "today.html: passed over" in caplog.text
    with pytest.raises(InputError, match="does not read its own pages"):
        read_articles("news/today.html")


def test_files_of_one_name_get_different_ids():
    for name in ("monday/a.html", "monday/a.rtf", "monday/a.txt", "tuesday/a.txt", "friday/a.txt"):
        saved(name, r"{\rtf1 Rain.}" if name.endswith("rtf") else page(paragraphs(TOLD)))
    found = read_articles([Path("monday"), Path("tuesday"), Path("friday")])
    assert [article.id for article in found] == ["a.html", "a.rtf", "a", "a.txt", "friday/a.txt"]


def rss(text=paragraphs):
    items = "".join(
        f"<item><title>{title}</title><pubDate>{SPELLED[day]} 23:30:00 -0500</pubDate>"
        f"<source>{outlet}</source><description>More soon.</description>"
        f"<content:encoded><![CDATA[{text(told)}]]></content:encoded></item>"
        for title, outlet, day, told in STORIES
    )
    space = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f'<?xml version="1.0"?>\n<rss version="2.0" {space}><channel>{items}</channel></rss>'


@pytest.mark.parametrize("name", ["a.rss", "a.xml", "a", "feeds/a.xml"])
@pytest.mark.parametrize("text", [paragraphs, "\n".join, "<br>".join])
def test_a_feed_gives_an_article_for_each_item(name, text, caplog):
    assert stories(saved(name, rss(text)).parts[0]) == STORIES
    assert not caplog.text


def test_an_atom_entry_is_dated_when_published_or_else_when_updated():
    entry = (
        "<entry>{}<updated>2021-04-02T08:00:00Z</updated><summary>Café &lt; 3.</summary></entry>"
    )
    entries = entry.format("<published>2021-03-25T08:00:00Z</published>") + entry.format("")
    feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><title>Hill Radio</title>{entries}</feed>'
    expected = [(None, "Hill Radio", day, ("Café < 3.",)) for day in SPELLED]
    assert stories(saved("a.atom", feed)) == expected
    assert stories(saved("a.atom", feed, "mac-roman"), encoding="mac-roman") == expected


def test_what_is_no_whole_feed_is_pointed_out(caplog):
    assert stories(saved("a.rss", rss().rpartition("<item>")[0])) == STORIES[:1]
    assert "the feed is damaged" in caplog.text
    for content in ("<map><url/></map>", "a.rss"):  # feedparser would open a name that it is given.
        with pytest.raises(InputError, match="not an RSS or Atom feed"):
            stories(saved("news/b.xml", content))
    saved("news/a.txt", "Rain fell.")
    assert sentences("news") == ("Rain fell.",) and "such as b.xml" in caplog.text


def factiva(coded=False):
    yield "Dow Jones Factiva"
    for title, outlet, day, told in STORIES:
        fields = {"SE": "News", "HD": title, "BY": "By Ana Reyes and Tom Holloway-Marsh"}
        fields |= {"WC": "1,020 words", "PD": SPELLED[day], "ET": "09:15 AM", "SN": outlet}
        fields |= {"SC": "VALPST", "PG": "4", "LA": "English", "CY": "© 2021 Valley Media Ltd."}
        fields |= {"LP": told[0], "TD": "\n".join(told[1:])}
        if coded:
            fields["NS"] = "gdis : Disasters | gcat : General News"
        fields["AN"] = f"Document VALPST00{day.replace('-', '')}eh3p0001a"
        for code, value in fields.items():
            yield from (f"{code}{coded}{value}" if coded else value).split("\n")
    yield from ["Search Summary", "Text", "dam or rain", "Results Found", "2"]


def as_rtf(lines):
    return "{\\rtf1\\ansi " + "\\par\n".join(lines).replace("©", "\\'a9") + "}"


@pytest.mark.parametrize("coded", [False, "\n", "\t"])
def test_factiva_exports(coded, caplog):
    lines = list(factiva(coded))
    for path in (saved("a.rtf", as_rtf(lines)), saved("a.html", f"<form>{paragraphs(lines)}")):
        assert stories(path) == STORIES
        assert next(read_articles(path)).fields["byline"].startswith("By Ana Reyes")
    assert not caplog.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("09:15 AM\n", ""),
        ("News\n", ""),
        ("1,020 words\n", ""),
        ("© 2021 Valley Media Ltd.\n", ""),
        ("English\n", ""),
        ("words\n25 March", "Wörter\n25 März"),
        ("25 March 2021", "March 25, 2021"),
    ],
)
def test_other_factiva_layouts(old, new):
    assert old in (text := "\n".join(factiva()))
    assert stories(saved("a.txt", text.replace(old, new))) == STORIES


def proquest():
    for number, (title, outlet, day, told) in enumerate(STORIES, 1):
        yield from ["_" * 60, f"Document {number} of 2", title, "Author: Reyes, Ana"]
        yield f"Publication info: {outlet} ; Oakby [Oakby]. {SPELLED[day]}: 4."
        yield from ["Abstract: Water.", "Full text: " + "\n".join(told) + "\nCredit: Ana Reyes"]
        yield from ["Subject: Floods", f"Title: {title}", f"Publication title: {outlet}; Oakby"]
        yield from [f"Publication date: {SPELLED[day]}", f"ProQuest document ID: {number}"]
    yield from ["_" * 60, "Contact ProQuest", "Terms and conditions apply."]


@pytest.mark.parametrize(
    "lacking", ["nothing", "Document", "___", "Publication t", "Publication d"]
)
def test_proquest_exports(lacking, caplog):
    text = "\r\n\r\n".join(line for line in proquest() if not line.startswith(lacking))
    assert stories(saved("a.txt", text)) == STORIES
    assert stories(saved("a.txt", text.replace(" ", "\xa0"))) == STORIES
    assert not caplog.text


def test_a_paragraph_is_not_taken_for_a_proquest_field():
    told = ("IN BRIEF, rain fell.", "Location: unknown.", "Roads shut.", "MAYOR: We are ready.")
    text = "\n\n".join(proquest()).replace("Roads shut.", "\n" + "\n\n".join(told[1:]))
    assert stories(saved("a.txt", text))[1][3] == told


def test_an_article_that_proquest_only_lists_is_kept_with_a_notice(caplog):
    text = "\n\n".join(proquest()).replace("\n".join(TOLD), "Not available.")
    assert [story[3] for story in stories(saved("a.txt", text))] == [(), STORIES[1][3]]
    assert "lacks the text of 1 of its 2" in caplog.text


def uni(title, outlet, day, told):
    lines = [title, outlet, SPELLED[day], "Length: 9 words", "Body", *told, "End of Document\n"]
    return "\n\n".join(lines)


def old(title, outlet, day, told, counter="1 of 1"):
    lines = [f"{counter} DOCUMENTS", outlet, SPELLED[day], title, "LENGTH: 9 words", *told]
    return "\n\n".join([*lines, "LOAD-DATE: June 1, 2021", "Copyright 2021 Valley Media\n"])


@pytest.mark.parametrize(("first", "second"), [(uni, old), (old, uni), (old, old), (uni, uni)])
def test_nexis_layouts_may_be_mixed_and_end_in_a_header(first, second, caplog):
    text = first(*STORIES[0]) + second(*STORIES[1]) + "Page 3 of 3\nRain\nHill Radio\n2 April 2021"
    assert stories(saved("a.txt", text)) == STORIES
    assert not caplog.text


def test_prose_after_an_export_is_not_dropped_in_silence(caplog):
    assert stories(saved("a.txt", uni(*STORIES[0]) + "Rain fell later.")) == STORIES[:1]
    assert "left out the text that follows" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Documents (3)\nSearch Terms: dam\n" + uni(*STORIES[0]) + uni(*STORIES[1]),
        old(*STORIES[0], "1 of 3") + old(*STORIES[1], "2 of 3"),
        "\n".join(factiva()).replace("Found\n2", "Found\n3"),
        "\n\n".join(proquest()).replace("of 2", "of 3"),
    ],
    ids=["Nexis Uni", "LexisNexis", "Factiva", "ProQuest"],
)
def test_a_count_that_differs_is_pointed_out(text, caplog):
    assert stories(saved("a.txt", text)) == STORIES
    assert caplog.messages == ["a.txt: the export speaks of 3 article(s), but 2 were found in it"]


@pytest.mark.parametrize("label", ["Section: Weather", "Byline: Ana Reyes", "Copyright 2021 Post"])
def test_an_article_with_a_line_body_is_no_export(label):
    lines = (TOLD[0], label, TOLD[1], "Body", TOLD[2])
    assert sentences(saved("a.txt", "\n\n".join(lines))) == lines


@pytest.mark.parametrize(
    "prose",
    [
        "One stray </div> hid the <title> of the page.",
        "She put it between <b> and </b> tags.",
        "The tags were <p>, <br> and </p>.",
        "<p> tags were blamed.",
        'He typed "<br>" and then `</p>` (<p>).',
        "An empty <p></p> pair and an <a href=x> link were left.",
    ],
)
def test_text_that_mentions_a_tag_is_kept(prose, caplog):
    [article] = read_articles([prose])
    assert article.text == prose and not caplog.text


def test_markup_may_mention_a_tag_and_keeps_blocks_apart():
    markup = "<p>The <script> tag was open.</p><center>Oakby</center><address>Hill</address>Vale"
    assert sentences([markup]) == ("The <script> tag was open.", "Oakby", "Hill", "Vale")
    assert sentences(["Dam fails <br> Two died."]) == ("Dam fails", "Two died.")
    assert sentences(['It hit <a href="/x"> the mill </a> too.']) == ("It hit the mill too.",)
    assert sentences(["<p>\nIt fell. <br> Two died.\n</p>"]) == ("It fell.", "Two died.")


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


BOX = f"<w:txbxContent><w:p>{run('Two died.')}</w:p></w:txbxContent>"
NEXT = "</w:p><w:p>"
WORD = {
    "page break": run("The dam ") + '<w:r><w:br w:type="page"/></w:r>' + run("fell. Two died."),
    "page break at a paragraph's end": (
        run("The dam") + '<w:r><w:br w:type="page"/></w:r>' + NEXT + run("fell. Two died.")
    ),
    "column break": run("The dam") + '<w:r><w:br w:type="column"/></w:r>' + run("fell. Two died."),
    "drop capital": (
        f'<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("T")}{NEXT}'
        + run("he dam fell. Two died.")
    ),
    "deleted mark": (
        f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('The dam ')}{NEXT}{run('fell. Two died.')}"
    ),
    "hidden": (
        run("The dam fell. ", '<w:vanish w:val="0"/>')
        + run("Check.", '<w:vanish w:val="true"/>')
        + run("Ask.", '<w:rStyle w:val="Note"/>')
        + run("Two died.")
    ),
    "text box": (
        f"{run('The dam ')}<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
        f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>{run('fell.')}"
    ),
    "field": "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>" + run("The dam fell. Two died."),
}


@pytest.mark.parametrize("body", WORD.values(), ids=WORD)
def test_word_gives_the_text_that_it_shows(body):
    spaces = 'xmlns:w="urn:word" xmlns:mc="urn:compatibility"'
    link = '<Relationship Type="urn:x/officeDocument" Target="/word/main.xml"/>'
    style = '<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
    with zipfile.ZipFile("a.docx", "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/main.xml", f"<w:document {spaces}><w:p>{body}</w:p></w:document>")
        archive.writestr("word/styles.xml", f"<w:styles {spaces}>{style}</w:styles>")
    assert sentences("a.docx") == ("The dam fell.", "Two died.")


@pytest.mark.parametrize(
    "code",
    [
        r"The café fell. {\v Ask {\b Jos\'e9}\u8230?\par}Two died.",
        r"The café \v never \v0 fell. \v No. \plain Two died.",
        r"The café {\deleted stood.\par It }{\revised fell}. Two died.",
        r"The café\page fell.\page Two died.",
        r"The café\b\column fell. Two di\-ed.",
        r'The {\field{\*\fldinst{HYPERLINK "https://a.example"}}{\fldrslt café fell}}. Two died.',
        r"The café fell.{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Two died.\par}}{\shprslt No}}",
        r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}{\f1 The} caf\'e9 fell. Two died.",
    ],
)
def test_rtf_gives_the_text_that_it_shows(code):
    path = saved("a.rtf", "{\\rtf1\\ansi " + code + "}\r\n\0")
    assert sentences(path) == ("The café fell.", "Two died.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rtf", r"{\rtf1\uc Rain.}", "unreadable RTF"),
        ("a.rss", "<rss><channel><item><title>&#99999999999;</title>", "too damaged to read"),
    ],
)
def test_damage_that_stops_a_library_is_a_bad_record(name, content, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        sentences(saved(name, content))


def test_text_and_json_lines_load_no_reader_of_other_formats():
    saved("a.txt", "A café fell.", "windows-1252")
    saved("b.jsonl", json.dumps({"text": "Rain fell.", "date": "2021-03-25"}))
    heavy = {"pandas", "nltk", "openpyxl", "docx", "trafilatura", "feedparser", "striprtf"}
    code = (
        "from eventlib.news.read import Inputs; print(len(list(Inputs('.').entries('article'))),"
        f" {heavy} & set(sys.modules))"
    )
    root = str(Path(eventlib.__file__).parents[1])
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {root!r}); {code}"]
    assert subprocess.check_output(command, text=True).strip() == "2 set()"


@pytest.mark.parametrize(
    ("declared", "encoding", "words"),
    [
        ("iso-8859-2", "iso-8859-2", "Győr"),
        ("windows-1251", "windows-1251", "Тверь"),
        ("euc-jp", "euc-jp", "“神戸”"),
        ("iso-8859-1", "windows-1252", "“Nîmes”"),
        ("iso-8859-2", "utf-8", "Győr"),
        ("utf-8", "windows-1252", "“JOSÉ’S”"),
        ("klingon", "windows-1252", "Nîmes"),
        ("utf-8", "utf-16", "Győr"),
    ],
)
def test_a_page_is_read_in_its_own_encoding(declared, encoding, words):
    told = (f"It rained in {words} too.", *TOLD)
    markup = page(f"<article>{paragraphs(told)}</article>", f'<meta charset="{declared}">')
    assert sentences(saved("a.html", markup, encoding)) == told


def test_a_stray_byte_does_not_garble_a_page():
    told = ("It rained in “Medellín” too.", *TOLD)
    markup = page(f"<article>{paragraphs(told)}</article>").encode()
    assert sentences(saved("a.html", markup.replace(b"Legal", b"\xe9 Legal"))) == told


@pytest.mark.parametrize("letters", [rb"\'d2\'e2\'e5\'f0\'fc", "Тверь".encode("cp1251")])
def test_rtf_is_read_in_its_own_code_page(letters):
    code = rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset1 A;}}\f0 Rain fell in %s.}" % letters
    assert sentences(saved("a.rtf", code)) == ("Rain fell in Тверь.",)


TEASER = '<a href="/old">Dam opens</a> <time datetime="2016-10-03">3 October 2016</time>'
OWN_TIME = '<time datetime="2021-03-25">25 March 2021</time>'


@pytest.mark.parametrize(
    ("layout", "day"),
    [
        ("<article>{headline}{text}</article><aside>{teaser}</aside>", "None"),
        ("<article>{headline}<aside>{teaser}</aside>{text}</article>", "None"),
        ('<div class="a">{teaser}</div><div class="story">{headline}{text}</div>', "None"),
        ('<div class="story">{headline}{text}</div><ul><li>{teaser}</li></ul>', "None"),
        ("<div>{teaser}</div><article>{headline}{text}{own}</article>", "2021-03-25"),
        ("<header>{own}{headline}</header><main>{text}</main><div>{teaser}</div>", "2021-03-25"),
    ],
)
def test_a_page_is_not_dated_by_what_stands_beside_its_article(layout, day):
    parts = {"headline": "<h1>Dam fails</h1>", "text": paragraphs(TOLD)}
    body = layout.format(**parts, teaser=TEASER, own=OWN_TIME)
    assert stories(saved("a.html", page(body)))[0][2] == day


POSTS = [
    f"The river has reached {town}, where the council has opened the school for anyone who needs "
    f"a bed, and the road to {town} will stay shut until the water falls."
    for town in ("Oakby", "Elmstead", "Ashwell")
]


@pytest.mark.parametrize(
    ("around", "post"),
    [
        ("<main><h1>Floods</h1>{}</main>", "<article><p>{}</p></article>"),
        ("<article><h1>Floods</h1><div>{}</div></article>", "<article><p>{}</p></article>"),
        ("<h1>Floods</h1><ol>{}</ol>", "<li><article><p>{}</p></article></li>"),
        ("<h1>Floods</h1><div>{}</div>", '<div class="post-content"><p>{}</p></div>'),
    ],
)
def test_a_live_page_gives_every_post_once(around, post):
    found = sentences(saved("a.html", page(around.format("".join(map(post.format, POSTS))))))
    assert [sentence for sentence in found if sentence != "Floods"] == POSTS


def test_teasers_are_no_posts():
    teaser = f'<article><h2><a href="/old">Older news</a></h2><p>{POSTS[0]}</p></article>'
    body = f"<main><h1>Dam fails</h1><article>{paragraphs(TOLD)}</article>{teaser * 2}</main>"
    assert sentences(saved("a.html", page(body))) == TOLD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("prefix", ["media", "m"])
@pytest.mark.parametrize("layout", ["{own}{picture}", "{picture}{own}", "{picture}"])
def test_a_picture_s_description_is_not_an_item_s_text(layout, prefix, encoding):
    picture = f"<P:content><P:title>A school</P:title><P:description>{TOLD[1]}</P:description>"
    picture = f"{picture}</P:content>".replace("P:", f"{prefix}:")
    item = layout.format(own="<description>Rain fell.</description>", picture=picture)
    feed = f'<rss version="2.0" xmlns:{prefix}="http://search.yahoo.com/mrss/"><channel><item>'
    feed += f"{item}<title>Wet day</title></item></channel></rss>"
    text = "Rain fell." if "own" in layout else "Wet day"
    assert stories(saved("a.rss", feed, encoding)) == [("Wet day", None, "None", (text,))]


@pytest.mark.parametrize(
    "lines",
    [
        *(["Graphic"], ["Notes"], ["Correction"], ["Classification"], ["IN"], ["PUB"]),
        ["PUB landlords gave out soup."],
        ["RF engineers restored the radio mast."],
        ["TD Securities closed its office."],
        ["LP records floated down the street."],
        ["Location: the old mill", "People: 300", "Title: none"],
        ["LANGUAGE: It was hard to find the words."],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("export", ["uni", "old", "factiva", "proquest"])
def test_a_line_that_looks_like_a_field_cuts_no_article_short(export, lines):
    told = [TOLD[0], *lines, *TOLD[1:]]
    if export in ("uni", "old"):
        text = {"uni": uni, "old": old}[export](*STORIES[0][:3], told).replace(
            "9 words", "34 words"
        )
    else:
        text = "\n\n".join(factiva("\n") if export == "factiva" else proquest())
        text = text.replace(TOLD[0], "\n\n".join([TOLD[0], *lines, ""]))
    assert list(stories(saved("a.txt", text))[0][3]) == told


def test_a_caption_is_left_out_where_the_stated_length_shows_the_text_to_be_whole():
    text = uni(*STORIES[0][:3], [*TOLD, "Graphic", "Engineers look at the broken dam."])
    assert sentences(saved("a.txt", text.replace("9 words", "31 words"))) == TOLD


@pytest.mark.parametrize("lacking", ["nothing", "Document"])
def test_a_rule_in_a_proquest_article_does_not_end_it(lacking):
    text = "\n\n".join(line for line in proquest() if not line.startswith(lacking))
    assert stories(saved("a.txt", text.replace(TOLD[1], f"\n{'_' * 60}\n\n{TOLD[1]}"))) == STORIES


def test_a_style_based_on_a_hidden_one_hides_its_text():
    document, base = docx.Document(), None
    for name in ("Hidden", "Note", "Aside", "Shown"):
        style = document.styles.add_style(name, docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.hidden = base, {"Hidden": True, "Shown": False}.get(name)
        base = document.add_paragraph(f"This is {name}.", style).style
    document.save("a.docx")
    assert sentences("a.docx") == ("This is Shown.",)


def test_a_document_with_a_file_embedded_in_it_is_refused():
    document = docx.Document()
    document.add_paragraph("Cuttings.")._p.addnext(docx.oxml.OxmlElement("w:altChunk"))
    document.save("a.docx")
    with pytest.raises(InputError, match="embedded in it; open it in Word and save it"):
        sentences("a.docx")
