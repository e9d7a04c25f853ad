"""The first few cases of each kind that `python -m benchmarks.fuzz` runs. Any exception in one is a fault."""

from collections import Counter

import pytest

from benchmarks.fuzz import typed, window
from benchmarks.fuzz.cases import run_case
from tests.ui.tour import walk


def outcomes(kind, cases, folder):
    for number in range(cases):
        (folder / str(number)).mkdir()
    return Counter(run_case(kind, number, folder / str(number)) for number in range(cases))


@pytest.mark.parametrize(
    ("kind", "cases"), {"maps": 40, "scenarios": 25, "armies": 30, "lessons": 30, "saves": 15}.items()
)
def test_a_changed_file_gets_a_clear_error_or_can_be_used(kind, cases, tmp_path):
    assert set(outcomes(kind, cases, tmp_path)) == {"used", "refused"}


def test_the_window_outlasts_random_clicks_keys_and_resizes(tmp_path, monkeypatch):
    monkeypatch.setattr(window, "GESTURES", 20)
    monkeypatch.setattr(window, "SEEN", Counter())
    assert outcomes("window", 2, tmp_path) == {"used": 2} and len(window.SEEN) > 1


def test_a_fault_in_a_reader_is_not_taken_for_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setattr(typed, "read_track", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_case("lessons", 0, tmp_path)


def test_some_visits_begin_at_the_screens_that_chance_would_not_reach():
    begun = {type(next(walk(name)).window.top).__name__ for name in window.REMOTE}
    assert begun == {"Apology", "ComingOut", "Pursuing"}
