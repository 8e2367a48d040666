from pathlib import Path

import pytest


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves text or bytes in a new working folder, and gives back the file's name."""
    monkeypatch.chdir(tmp_path)

    def save(name, content, encoding="utf-8"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return name

    return save
