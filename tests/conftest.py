import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# No test may reach a real host. Those that try the download path lift this against a local one.
os.environ["EVENTLIB_OFFLINE"] = "1"


@pytest.fixture
def root():
    return ROOT
