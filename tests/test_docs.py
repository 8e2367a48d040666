import json
import re


def test_the_readme_repeats_the_reports_findings(root):
    manifests = [json.loads(path.read_bytes()) for path in root.glob("figures/manifests/*.json")]
    headlines = [pair for manifest in manifests for pair in manifest["headlines"].values()]
    readme = " ".join((root / "README.md").read_text(encoding="utf-8").split())
    assert len(headlines) == 4
    for finding, figures in headlines:
        assert f"**{finding}** {figures}" in readme


def test_links_lead_to_files(root):
    broken = [
        f"{page.name}: {target}"
        for page in [*root.glob("*.md"), *root.glob("docs/*.md"), root / "figures" / "README.md"]
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
