import re


def test_the_example_of_all_three_methods_prints_what_its_comments_say(root, capsys):
    readme = (root / "README.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    (example,) = (block for block in blocks if "learn_automaton" in block)
    exec(example, {})
    promised = re.findall(r"^print\(.*\)  # (.*)$", example, re.MULTILINE)
    assert len(promised) == 2 and capsys.readouterr().out.splitlines() == promised
