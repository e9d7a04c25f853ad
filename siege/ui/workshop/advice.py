"""What the workshop has to say of one layout: the breach being looked at, a repair, and how strong it is."""

import os
import secrets
from functools import partial

from msgspec.structs import replace

from siege.battle.forces import Side
from siege.files.scenarios import read_scenario
from siege.simulate.background import Background
from siege.simulate.records import play_rome
from siege.simulate.tally import Tally
from siege.ui.workshop.draft import Draft, Unfit
from siege.ui.workshop.errand import Errand
from siege.words.repair import repair_words
from siege.works.building import build
from siege.works.layout import Layout
from siege.works.placement import Verdict, check
from siege.works.repair import Repair, fix

GAMES = 1000
PLAYER = "normal"
MOST_JOBS = 8


def usual_assault(layout: Layout) -> str:
    """The scenario for a table of that kind."""
    return "rome-big" if layout.is_big else "rome"


class Strength:
    """The computer's games on one legal layout. One core is left for the window."""

    def __init__(self, layout: Layout) -> None:
        self.scenario = replace(read_scenario(usual_assault(layout)), ground=build(layout), own_works=False)
        self.tally, self.games = Tally(), GAMES
        play = partial(play_rome, self.scenario.rome(), dict.fromkeys(Side, PLAYER))
        jobs = min(max((os.cpu_count() or 1) - 1, 1), MOST_JOBS)
        self._batch: Background | None = Background(play, self.games, secrets.randbits(32), jobs)

    @property
    def is_running(self) -> bool:
        return self._batch is not None

    def update(self) -> bool:
        try:
            records = self._batch.finished() if self._batch else []
        except Exception as error:
            self.stop()
            raise Unfit(f"A game could not be played out: {error!r}") from error
        for record in records:
            self.tally.add(record)
        if self.tally.games == self.games:
            self.stop()
        return bool(records)

    def stop(self) -> None:
        if self._batch:
            self._batch.stop()
        self._batch = None


class Advice:
    """All of it is dropped when the layout changes. `preview` is the verdict on the `repair` that is on offer."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.fixing = draft, Errand()
        self.chosen: int | None = None
        self.repair: Repair | None = None
        self.preview: Verdict | None = None
        self.strength: Strength | None = None
        self._of = draft.layout

    def update(self) -> bool:
        """Whether there is something new to draw. Raises `Unfit` if a search or a game came to nothing."""
        self._keep_up()
        return self.fixing.update() | bool(self.strength and self.strength.update())

    def _keep_up(self) -> None:
        if self.draft.layout != self._of:
            self._of = self.draft.layout
            self.dismiss()

    def dismiss(self) -> bool:
        """Says whether there was anything to put away."""
        had = bool(self.repair or self.strength or self.fixing.is_running or self.chosen is not None)
        self.fixing.drop()
        if self.strength:
            self.strength.stop()
        self.chosen = self.repair = self.preview = self.strength = None
        return had

    def stop(self) -> None:
        self.dismiss()
        self.fixing.stop()

    def choose(self, number: int) -> None:
        self._keep_up()
        self.chosen = None if number == self.chosen else number

    def seek_repair(self) -> None:
        self._keep_up()
        if self.draft.verdict.legal:
            raise Unfit("There is nothing to fix: the layout is legal.")
        if not self.fixing.is_running:
            self.fixing.start(partial(fix, self.draft.layout), self._offer)

    def _offer(self, repair: Repair | None) -> None:
        if repair is None:
            raise Unfit(" ".join(repair_words(None, self.draft.scale)))
        self.repair, self.preview, self.chosen = repair, check(repair.layout), None

    def apply(self) -> None:
        self._keep_up()
        if self.repair:
            self.draft.change(self.repair.layout)
            self._keep_up()

    def test_strength(self) -> None:
        self._keep_up()
        if not self.draft.verdict.legal:
            raise Unfit("Only a legal layout can be fought on.")
        self.dismiss()
        self.draft.deselect()
        self._keep_up()
        self.strength = Strength(self.draft.layout)
