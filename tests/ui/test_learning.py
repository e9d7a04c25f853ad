import re
from random import Random

import pytest
from pygame_gui.elements import UITextBox

from siege.battle.choices import sensible_moves
from siege.battle.events import Fought
from siege.battle.forces import Side
from siege.files.home import list_saves
from siege.files.saves import load
from siege.lessons.course import PAGES, lessons, tracks
from siege.lessons.exercises import exercises_folder, read_exercise
from siege.lessons.progress import read_progress
from siege.lessons.quiz import TOPICS
from siege.ui.learn import Learn
from siege.ui.lesson_table import LessonTable
from tests.staging import HERE, stage
from tests.ui.driver import at_the_table
from tests.ui.learner import Learner

PAGED = [track for track in tracks() if track.screen == PAGES]


@pytest.fixture
def learner():
    return Learner()


def assert_it_all_fits(driver):
    assert not [box.html_text for box in driver.widgets(UITextBox) if box.scroll_bar]


def assert_the_totals_told_are_the_engines(page, history):
    """The first two figures in bold, in either order."""
    fought = [event for step in history.played for event in step.events if isinstance(event, Fought)]
    if told := re.findall(r"\*\*(\d+)\*\*", page.then)[:2]:
        totals = [total.factor + die for total, die in zip(fought[0].sums, fought[0].dice, strict=True)]
        assert sorted(map(int, told)) == sorted(totals)
        for adds, die, total in re.findall(r"([\d +]+) and rolls? (\d): \*\*(\d+)", page.then):
            factor = sum(map(int, adds.split("+")))
            assert (factor, int(die)) in zip((each.factor for each in fought[0].sums), fought[0].dice, strict=True)
            assert factor + int(die) == int(total)


@pytest.mark.parametrize("track", PAGED, ids=lambda track: track.title)
def test_a_track_is_finished_by_doing_what_each_page_says(learner, track):
    learner.press("Learn")
    learner.press(track.lesson[0].title if track.order > 1 else "Begin")
    for lesson in track.lesson:
        for page in lesson.page:
            assert lesson.title in learner.text()
            assert ("dice are fixed" in learner.text()) or not page.dice
            assert "To win" not in learner.text()
            assert_it_all_fits(learner)
            for task in page.task:
                assert not learner.coach.is_finished
                learner.obey(task)
            assert learner.coach.is_finished, page.say
            assert "(Space)" not in learner.text()
            assert_it_all_fits(learner)
            if isinstance(learner.play, LessonTable):
                assert_the_totals_told_are_the_engines(page, learner.play.match.history)
            learner.key("Enter")
    assert isinstance(learner.play, Learn)
    assert f"{len(track.lesson)} of {len(track.lesson)} done" in learner.text()
    assert read_progress().finished == [lesson.id for lesson in track.lesson]
    assert not list_saves()


def move_at_random(learner, chance):
    hand = learner.hand
    if hand.side and any(learner.battle.bound.pips) and chance.random() < 0.9:
        position, view = hand.position, learner.play.view.camera
        seen = [e for e in position.army(hand.side) if view.viewport.collidepoint(view.to_screen(position.centre(e)))]
        element = chance.choice(seen or position.army(hand.side))
        to = chance.choice(sensible_moves(position, element)).to
        learner.drag(position.centre(element), position.posts[to].centre if isinstance(to, int) else to.centre)
    else:
        learner.key("Enter" if hand.side else chance.choice(("Space", "F", "Y", "N")))
    learner.frames(3)


def test_random_moves_in_each_lesson_never_strand_the_learner(learner):
    chance, spoilt = Random(1), 0
    for track in PAGED:
        for lesson in track.lesson:
            learner.tutor.page(track, lesson, chance.randrange(len(lesson.page)))
            learner.frames()
            coach = learner.coach
            for _ in range(60):
                if coach.is_finished or coach.obstacle:
                    break
                if isinstance(learner.play, LessonTable):
                    move_at_random(learner, chance)
                elif choices := getattr(learner.play.attempt, "choices", None):
                    learner.press(chance.choice(list(choices)))
                else:
                    start, end = learner.play.arrow
                    learner.drag(start, chance.choice((end, complex(chance.uniform(200, 2200), 1500))))
            assert coach.is_finished or coach.obstacle, lesson.id
            if coach.obstacle:
                spoilt += 1
                assert coach.obstacle in learner.text()
                learner.press("Start again")
                assert learner.coach.task == 0
    assert spoilt >= 5


def test_pressing_enter_again_and_again_skips_no_task(learner):
    learner.tutor.lesson(*lessons()["contact"])
    learner.key(*["Enter"] * 5)
    assert "You ended your moves" in learner.text()
    assert read_progress().finished == []


def test_every_kind_of_question_fits_and_is_marked_with_its_working(learner):
    learner.tutor.quiz(3)
    quiz = learner.play.quiz
    for number in range(len(TOPICS)):
        learner.frames()
        assert_it_all_fits(learner)
        assert ("The umpire's card" in learner.text(), "The working" in learner.text()) == (True, False)
        question, last = quiz.question, number == len(TOPICS) - 1
        learner.key(str(next(n for n, o in enumerate(question.options, 1) if (o == question.answer) != last)))
        assert ("Not quite" if last else "Right. The working") in learner.text()
        assert_it_all_fits(learner)
        missed = quiz.topic
        learner.key("Enter")
    assert read_progress().missed == [missed]
    learner.tutor.quiz()
    learner.frames()
    assert "one that you missed" in learner.text()


def test_an_umpire_changes_a_game_and_plays_on_and_it_is_all_saved():
    scene = stage({HERE: "4Bd"}, {"wall 2": "4Sp", "wall 3": "4Ax"}, pips=2)
    driver = at_the_table(scene)
    posts, blades = scene.position.posts, scene.ids[HERE]
    driver.key("Ctrl+U")
    driver.drag(scene[HERE].base.centre, posts[scene.post("wall 2")].centre)
    driver.click(posts[scene.post("gate 1")].centre)
    driver.press("Open")
    driver.click(posts[scene.post("wall 3")].centre)
    driver.press("Count as lost")
    driver.press("+")
    driver.press("Fix these dice")
    driver.press("Clear")
    driver.press("Undo")
    position = driver.battle.position
    assert position.elements[blades].attacking == scene.post("wall 2")
    assert position.holds[scene.post("gate 1")].taken
    assert position.elements[scene.ids["wall 3"]].fate
    assert driver.battle.bound.pips == (3,)
    driver.press("Play on")
    assert "The umpire opens Gate 1." in driver.text()
    driver.key("Enter")
    driver.settle()
    assert driver.play.director.latest.fought.dice == (3, 3)
    assert load(list_saves()[0].path).history.state == driver.play.match.history.state


def test_a_position_saved_as_an_exercise_is_played_against_the_computer(learner):
    learner.press("Learn")
    learner.press("Set up a table")
    deployed = learner.battle
    learner.press("Set all aside")
    assert [element.general for element in learner.battle.position.elements if element.place is not None] == [True] * 2
    learner.press("Undo")
    assert learner.battle == deployed
    learner.press("Defender")
    learner.press("Save as an exercise")
    learner.type("Hold <b>on")
    learner.key("Tab")
    learner.type("Mind the gate.")
    learner.press("Win the battle")
    learner.key("Esc")
    learner.frames()
    assert "Destroy an enemy" not in learner.text()
    learner.key("Enter")
    (path,) = exercises_folder().iterdir()
    assert path.name == "hold-b-on.exercise"
    learner.tutor.exercise(read_exercise(path), 1)
    learner.frames()
    assert "Hold <b>on" in learner.text() and "Mind the gate." in learner.text()
    assert learner.hand.side is Side.DEFENDER
    for _ in range(400):
        if learner.coach.obstacle:
            break
        learner.key("Enter" if learner.hand.side else "F", "N")
    assert "Your 3 bounds are over" in learner.text()
