import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps saves and settings out of the real user's folders."""
    monkeypatch.setenv("SIEGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
