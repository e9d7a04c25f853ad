import pytest

from siege.battle.actions import EndMoves, LoadDice
from siege.battle.play import BATTLE
from siege.cli.main import main
from siege.files.saves import save
from siege.game.history import History, play_on
from siege.lessons.exercises import Exercise, read_exercise, write_exercise
from siege.lessons.goals import Deed, Goal
from siege.lessons.progress import note_finished
from siege.reading import InputError
from tests.staging import ATTACKER, DEFENDER, stage, storming


def at_the_wall(deed, side, dice, bounds=1):
    scene = stage({storming("wall 2"): "4Bd"}, {"wall 2": "4Sp"}, side=side).play(LoadDice(dice))
    return Exercise(title="Thé <wall>", goal=Goal(deed, side, post=2), bounds=bounds, battle=scene.battle)


def played_out(exercise):
    attempt = exercise.attempt(1)
    for _ in play_on(attempt.history, dict.fromkeys((ATTACKER, DEFENDER), lambda *_: EndMoves())):
        if attempt.time_is_up:
            break
    return attempt


DRAW, WIN = (2, 1), (6, 1)


@pytest.mark.parametrize(
    ("deed", "side", "dice", "bounds", "met"),
    [
        (Deed.TAKE, ATTACKER, (WIN,), 1, True),
        (Deed.TAKE, ATTACKER, (DRAW, WIN), 1, False),
        (Deed.TAKE, ATTACKER, (DRAW, DRAW, WIN), 2, True),
        (Deed.HOLD, DEFENDER, (DRAW, DRAW), 1, True),
        (Deed.HOLD, DEFENDER, (DRAW, WIN), 1, False),
    ],
)
def test_a_post_is_taken_in_ones_own_bounds_and_held_through_the_reply(deed, side, dice, bounds, met):
    attempt = played_out(at_the_wall(deed, side, dice, bounds))
    assert (all(attempt.done), bool(attempt.obstacle)) == (met, not met)


def test_an_exercise_reads_back_as_it_was_written(tmp_path):
    exercise = at_the_wall(Deed.TAKE, ATTACKER, (WIN,))
    write_exercise(tmp_path / "a.exercise", exercise)
    assert read_exercise(tmp_path / "a.exercise") == exercise


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "not an exercise"),
        (lambda text: text.replace('"version":1', '"version":9'), "update siege"),
        (lambda text: text.replace('"post":2', '"post":99'), "goal does not fit"),
        (lambda text: text.replace('"4Sp"', '"Tank"'), "no troop type"),
        (lambda text: text.replace('"loaded":[[6', '"loaded":[[9'), "not from 1 to 6"),
    ],
)
def test_a_spoilt_exercise_is_refused_with_its_cause(tmp_path, spoil, cause):
    path = tmp_path / "a.exercise"
    write_exercise(path, at_the_wall(Deed.TAKE, ATTACKER, (WIN,)))
    path.write_text(spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_exercise(path)


def learn(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["learn", *map(str, arguments)])
    return stop.value.code, "".join(capsys.readouterr())


def test_the_command_lists_lessons_and_refuses_what_it_cannot_open(capsys, tmp_path):
    note_finished("groups")
    code, text = learn(capsys, "--list")
    assert (code, [line.split()[0] for line in text.splitlines() if line.endswith("done")]) == (0, ["groups"])
    code, text = learn(capsys, "persuit")
    assert (code, 'did you mean "pursuit"' in text) == (2, True)
    save(tmp_path / "game.json", History(BATTLE, stage().battle, 1), {ATTACKER: "human", DEFENDER: "human"})
    code, text = learn(capsys, tmp_path / "game.json")
    assert (code, "siege play" in text) == (2, True)
