"""Tables of short cases, one to a line, for rules that go by wording."""


def cases(table):
    """Each line of "expected | text". Where the text has {a/b}, there is a case for each."""
    for line in table.strip().splitlines():
        expected, text = line.split(" | ", 1)
        before, _, rest = text.partition("{")
        choices, _, after = rest.partition("}")
        for choice in choices.split("/"):
            yield " ".join(f"{before}{choice}{after}".split()), expected


def faults(table, read):
    """What was read, for each text of which that is not what the table expects."""
    return {text: read(text) for text, expected in cases(table) if read(text) != expected}
