"""The list of lessons, and the way from each page to the next."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from secrets import randbelow

from pygame import Rect

from siege.ai.deploying import good_deployment
from siege.battle.actions import Ready
from siege.battle.forces import Side
from siege.battle.play import BATTLE
from siege.draw.palette import LEGAL
from siege.files.saves import HUMAN
from siege.files.scenarios import read_scenario
from siege.game.history import History, play_on
from siege.lessons.course import PAGES, Lesson, Page, Track, tracks
from siege.lessons.exercises import SUFFIX, Exercise, exercises_folder, read_exercise
from siege.lessons.progress import note_finished, read_progress
from siege.lessons.quiz import Quiz
from siege.lessons.staging import stage
from siege.ui.campaign.lesson import WorkedExample
from siege.ui.coach import Script, marked_up
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain, tinted
from siege.ui.lesson_pages import RoundPage, SitingPage
from siege.ui.lesson_table import CoachedPlay, LessonTable
from siege.ui.match import Match
from siege.ui.play import Play
from siege.ui.quiz import QuizScreen
from siege.ui.theme import DIM
from siege.ui.window import Key, Screen, Window
from siege.words.umpire import dice_words

ROW = 32


def _fixed(page: Page) -> str:
    if page.layout or (page.round and not page.dice):
        return ""
    rolls = [] if page.round else [f"{page.pips} for PIPs"]
    rolls += [f"red {red}, blue {blue}" for red, blue in page.dice]
    return f"These dice are fixed: {'; '.join(rolls)}."


class Tutor:
    """Makes every screen of learning. `done` returns to the main menu.

    A track's own screen is made by its entry in `SCREENS`. It should call `finished`, and then `after` or `contents`.
    """

    def __init__(self, window: Window, done: Callable[[], object]) -> None:
        self.window, self.done = window, done

    def contents(self) -> None:
        self.window.show(Learn(self))

    def lesson(self, track: Track, lesson: Lesson) -> None:
        SCREENS[track.screen](self, track, lesson)

    def finished(self, track: Track, lesson: Lesson) -> None:
        if track in tracks():
            note_finished(lesson.id)

    def after(self, track: Track, lesson: Lesson) -> tuple[str, Callable[[], object]]:
        """The next lesson of its track; or the list, to show how far the learner has come."""
        later = track.lesson[track.lesson.index(lesson) + 1 :]
        return ("Next lesson", partial(self.lesson, track, later[0])) if later else ("Finish", self.contents)

    def page(self, track: Track, lesson: Lesson, number: int = 0) -> None:
        page, place, last = lesson.page[number], track.lesson.index(lesson), number == len(lesson.page) - 1
        leaves = [(each, leaf) for each in track.lesson for leaf in range(len(each.page))]
        at = leaves.index((lesson, number))
        script = Script(
            f"{track.title}  ·  {place + 1} of {len(track.lesson)}",
            lesson.title + f"  ({number + 1}/{len(lesson.page)})" * (len(lesson.page) > 1),
            marked_up(page.say),
            tuple(marked_up(task.do) for task in page.task),
            marked_up(page.then),
            _fixed(page),
            self.after(track, lesson) if last else ("Next", partial(self.page, track, lesson, number + 1)),
            again=partial(self.page, track, lesson, number),
            back=partial(self.page, track, *leaves[at - 1]) if at else None,
            contents=self.contents,
            finished=partial(self.finished, track, lesson) if last else lambda: None,
        )
        if page.layout:
            self.window.show(SitingPage(self.window, script, page, page.layout.layout))
        elif page.round:
            self.window.show(RoundPage(self.window, script, page, page.round.rome()))
        else:
            self.window.show(LessonTable(self.window, script, page, stage(page), self.done))

    def worked_example(self, track: Track, lesson: Lesson) -> None:
        self.window.show(WorkedExample(self.window, partial(self.finished, track, lesson), self.contents, self.done))

    def quiz(self, seed: int | None = None) -> None:
        """With a seed it repeats exactly, so it leaves out what was missed in earlier sittings."""
        quiz = Quiz(randbelow(10**6), read_progress().missed) if seed is None else Quiz(seed)
        self.window.show(QuizScreen(self.window, quiz, self.contents))

    def exercise(self, exercise: Exercise, seed: int | None = None) -> None:
        side, loaded = exercise.goal.side, exercise.battle.loaded
        script = Script(
            "An exercise",
            exercise.title,
            f"{plain(exercise.words)}{'<br><br>' * bool(exercise.words)}You are the <b>{side}</b>.",
            (plain(exercise.task),),
            "You did it.",
            f"The next dice are fixed: {dice_words(loaded)}." if loaded else "",
            ("Finish", self.contents),
            again=partial(self.exercise, exercise, seed),
            back=None,
            contents=self.contents,
            finished=lambda: None,
        )
        attempt = exercise.attempt(randbelow(10**9) if seed is None else seed)
        self.window.show(CoachedPlay(self.window, script, attempt, {side: HUMAN, side.enemy: "normal"}, self.done))

    def umpires_table(self, seed: int | None = None) -> None:
        """The usual assault, deployed, with nobody played by the computer."""
        history = History(BATTLE, read_scenario().battle(), randbelow(10**9) if seed is None else seed)
        for _ in Side:
            history.play(good_deployment(history.state, history.player_seed))
            history.play(Ready())
        list(play_on(history, {}))
        play = Play(self.window, Match(history, dict.fromkeys(Side, HUMAN)), self.done)
        self.window.show(play)
        play.open_umpire()


SCREENS: dict[str, Callable[[Tutor, Track, Lesson], object]] = {PAGES: Tutor.page, "campaign": Tutor.worked_example}
"""What shows a track's lessons, by the name in its `screen`."""


class Learn(Screen):
    def __init__(self, tutor: Tutor) -> None:
        super().__init__(tutor.window)
        self.tutor, self.progress = tutor, read_progress()

    def _next(self) -> tuple[str, Callable[[], object]]:
        """On from the furthest lesson finished, so that whoever skips a track is not sent back to it."""
        every = [(track, lesson) for track in tracks() if not track.optional for lesson in track.lesson]
        finished = [number for number, (_, lesson) in enumerate(every) if lesson.id in self.progress.finished]
        for track, lesson in every[max(finished, default=-1) + 1 :]:
            return f"{'Continue' if finished else 'Begin'}: {lesson.title}", partial(self.tutor.lesson, track, lesson)
        return "Continue: You are the umpire", self.tutor.quiz

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", *self._next()), Key("Esc", "The main menu", self.tutor.done))

    def build(self, kit: Kit) -> None:
        box = kit.centred(1180, 680)
        kit.label((box.x, box.y, 300, 44), "Learn", "title")
        kit.button((box.right - 130, box.y + 6, 130, 34), "Main menu", self.tutor.done)
        kit.button((box.right - 560, box.y + 2, 420, 42), *self._next(), "primary")
        top, width = box.y + 60, (box.w - 32) // 3
        # The longest track has the middle column to itself, and the rest share the first.
        longest, y = max(tracks(), key=lambda track: len(track.lesson)), top
        for track in tracks():
            height = 94 + ROW * len(track.lesson)
            self._track(
                kit,
                Rect(box.x + (width + 16) * (track is longest), top if track is longest else y, width, height),
                track,
            )
            y += (height + 12) * (track is not longest)
        self._practice(kit, Rect(box.right - width, top, width, 0))

    def _track(self, kit: Kit, box: Rect, track: Track) -> None:
        kit.plate(box)
        finished = [lesson.id in self.progress.finished for lesson in track.lesson]
        kit.label((box.x + 16, box.y + 12, box.w - 130, 28), track.title, "heading")
        kit.label((box.right - 104, box.y + 16, 96, 22), f"{sum(finished)} of {len(finished)} done", "dim")
        kit.text((box.x + 16, box.y + 42, box.w - 32, 42), tinted(plain(track.blurb), DIM))
        for number, (lesson, done) in enumerate(zip(track.lesson, finished, strict=True)):
            y = box.y + 86 + ROW * number
            start = partial(self.tutor.lesson, track, lesson)
            kit.button((box.x + 16, y, box.w - 84, ROW - 4), f"{number + 1}.  {lesson.title}", start, "row")
            if done:
                kit.text((box.right - 58, y + 4, 50, 22), tinted("<b>Done</b>", LEGAL))

    def _practice(self, kit: Kit, column: Rect) -> None:
        progress, tutor = self.progress, self.tutor
        record = f" So far: {progress.right} of {progress.asked} right." * bool(progress.asked)
        offers = (
            (
                "You are the umpire",
                f"Endless questions from random positions, with the working. What you miss comes back.{record}",
                "Take the questions",
                tutor.quiz,
            ),
            (
                "Umpire mode",
                "Set up any position, and then play on or save it as an exercise. Ctrl+U opens it in any battle.",
                "Set up a table",
                tutor.umpires_table,
            ),
            ("Exercises", "Try a position that you or another umpire saved.", "Open an exercise…", self._browse),
        )
        for number, (title, blurb, text, press) in enumerate(offers):
            box = Rect(column.x, column.y + 174 * number, column.w, 162)
            kit.plate(box)
            kit.label((box.x + 16, box.y + 12, box.w - 32, 28), title, "heading")
            kit.text((box.x + 16, box.y + 44, box.w - 32, 62), tinted(blurb, DIM))
            kit.button((box.x + 16, box.bottom - 56, box.w - 32, 40), text, press, "menu")

    def _browse(self) -> None:
        def open_exercise(path: Path) -> None:
            self.tutor.exercise(read_exercise(path))

        browser = Browser(self.window, "Open an exercise", SUFFIX, open_exercise)
        if exercises_folder().is_dir():
            browser.folder = exercises_folder()
        self.window.open(browser)
