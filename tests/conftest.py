import gc
import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
# As the `siege` command does.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
gc.set_threshold(50_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules live to the end, so sweeping them for garbage is wasted time."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps saves and settings out of the real user's folders."""
    monkeypatch.setenv("SIEGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
