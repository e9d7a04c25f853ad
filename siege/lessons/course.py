"""Tracks, their lessons and their pages, as they are written in TOML."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from siege.files.maps import shipped_maps
from siege.files.shipped import locate
from siege.lessons.goals import IN_BATTLE, IN_THE_ROUND, Deed, Goal
from siege.lessons.interludes import Interval, Siting
from siege.lessons.staging import Array, Spot, Staged, StagingError, Word, post_named, spot_of, stage
from siege.reading import Document, InputError, read_text, suggestion
from siege.rulebook import rules

Prose = Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*$")]
"""`**` marks bold, `[words](rule-id)` links to a rule, and a blank line starts a paragraph."""

LINK = re.compile(r"\[([^\[\]]+)\]\(([\w.-]+)\)")
PAGES = "pages"
"""The screen that shows a lesson page by page."""
PANELS = ("pips", "losses")
"""The parts of the window that a page may point at."""


class Task(Struct, frozen=True, kw_only=True):
    """Something to do. An arrow from `who` to `to` shows one way of doing it, but any legal way counts."""

    do: Prose
    deed: Deed
    who: Word = ""
    # Not a `Word`: msgspec misreads a union of a bounded string and a pair.
    to: str | Spot | None = None
    post: Word = ""
    together: Annotated[int, Meta(ge=1, le=12)] = 1

    def goal(self, staged: Staged) -> Goal:
        """Raises `StagingError`."""
        if self.who and self.who not in staged.ids:
            raise StagingError(f"there is no piece {self.who!r}; {suggestion(self.who, staged.ids)}")
        post = post_named(staged.battle.position, self.post) if self.post else None
        return Goal(self.deed, staged.battle.bound.side, staged.ids.get(self.who), post, self.together)


class Page(Array, frozen=True, kw_only=True):
    """One idea, on a table of its own: a battle, unless it has a `layout` or a `round`.

    `say` comes before the tasks, and `then` once they are done. `point` labels pieces, posts and panels, by name.
    """

    say: Prose
    then: Prose = ""
    task: Annotated[tuple[Task, ...], Meta(max_length=4)] = ()
    point: Annotated[dict[Word, Word], Meta(max_length=12)] = field(default_factory=dict)
    layout: Siting | None = None
    round: Interval | None = None

    @property
    def prose(self) -> str:
        return "\n\n".join((self.say, *(task.do for task in self.task), self.then))


class Lesson(Struct, frozen=True, kw_only=True):
    id: Word
    title: Word
    page: Annotated[tuple[Page, ...], Meta(max_length=20)] = ()

    @property
    def teaches(self) -> tuple[str, ...]:
        """The rules that its words explain, each of which they link to."""
        return tuple(dict.fromkeys(id for page in self.page for _, id in LINK.findall(page.prose)))


class Track(Struct, frozen=True, kw_only=True):
    """`screen` names what shows its lessons. With a screen of their own, they need no pages.

    A learner who only presses on is not led through an `optional` track.
    """

    title: Word
    lesson: Annotated[tuple[Lesson, ...], Meta(min_length=1, max_length=40)]
    blurb: Prose = ""
    order: int = 0
    optional: bool = False
    screen: Word = PAGES


@cache
def tracks() -> tuple[Track, ...]:
    """Those that ship, in the order in which to take them."""
    paths = Path(str(files("siege.assets")), "lessons").glob("track-*.toml")
    return tuple(sorted((_document(path).read(Track) for path in paths), key=lambda track: track.order))


def lessons() -> dict[str, tuple[Track, Lesson]]:
    """Those that ship, by id and in order."""
    return {lesson.id: (track, lesson) for track in tracks() for lesson in track.lesson}


def _document(path: Path) -> Document:
    return Document(str(path), read_text(path), {"lessons": "lesson", "pages": "page", "tasks": "task"})


def read_track(path: Path) -> Track:
    """With every page set up once, so that none can fail later. Raises `InputError`."""
    document = _document(path)
    track = document.read(Track)
    if track.screen not in (PAGES, *(shipped.screen for shipped in tracks())):
        raise document.error(("screen",), f"there is no screen {track.screen!r}")
    checked = []
    for number, lesson in enumerate(track.lesson):
        if track.screen == PAGES and not lesson.page:
            raise document.error(("lesson", number), "a lesson needs a page")
        pages = []
        for leaf, page in enumerate(lesson.page):
            try:
                own = None if page.map in shipped_maps() else locate(page.map.replace("\\", "/"), beside=path.parent)
                pages.append(replace(page, map=str(own or page.map)))
                _check(pages[-1])
            except (InputError, StagingError) as error:
                raise document.error(("lesson", number, "page", leaf), str(error)) from None
        checked.append(replace(lesson, page=tuple(pages)))
    return replace(track, lesson=tuple(checked))


def _check(page: Page) -> None:
    known = [rule.id for rule in rules()]
    for _, id in LINK.findall(page.prose):
        if id not in known:
            raise StagingError(f"there is no rule {id!r}; {suggestion(id, known)}")
    possible = (Deed.SITE,) if page.layout else tuple(IN_THE_ROUND) if page.round else IN_BATTLE
    for task in page.task:
        if task.deed not in possible:
            raise StagingError(f'"{task.deed}" cannot be done on this page; choose from {", ".join(possible)}')
        if task.deed is Deed.HOLD and not task.post:
            raise StagingError('"hold" needs a post')
        if page.layout and task.to and (task.who not in page.layout.bastions or isinstance(task.to, str)):
            raise StagingError("here an arrow goes from a bastion to a spot, such as [400, 600]")
    if page.round:
        page.round.rome()
    elif not page.layout:
        staged = stage(page)
        for task in page.task:
            task.goal(staged)
        for what in (*(name for name in page.point if name not in PANELS), *(t.to for t in page.task if t.to)):
            spot_of(staged, what)
