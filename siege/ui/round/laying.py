"""Choosing the field, and laying out the works."""

import secrets
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from pygame import Rect, Surface

from siege.draw.picture import ground_picture
from siege.files.maps import read_field, read_ground, shipped_maps
from siege.reading import InputError
from siege.rome.actions import Lay
from siege.rome.play import unfit_ground
from siege.rome.state import Stage
from siege.ui.dialogs import complain
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain, rule_link
from siege.ui.round.step import StepScreen, cite
from siege.ui.window import Key
from siege.words.steps import ground_lines
from siege.works.building import build
from siege.works.fields import random_field
from siege.works.ground import Ground
from siege.works.scatter import random_layout

_PROMPT, _FILE = "?", ""


@lru_cache(maxsize=4)
def preview(ground: Ground, size: tuple[int, int]) -> Surface:
    return ground_picture(ground, size)


class LayingGround(StepScreen):
    @property
    def is_field(self) -> bool:
        return self.rome.stage is Stage.FIELD

    @property
    def title(self) -> str:
        return "The field" if self.is_field else "The works"

    @property
    def rule(self) -> str:
        return "field-setup" if self.is_field else "assault-setup"

    @cached_property
    def ground(self) -> Ground:
        """What was laid; or was laid and then taken back; or is offered."""
        history, terms = self.match.history, self.rome.terms
        step = self.news.step if self.news else history.steps[history.cursor] if history.can_redo else None
        if step and isinstance(step.action, Lay):
            return step.action.ground
        return (terms.field if self.is_field else terms.works) or self._random(history.player_seed % 10**6)

    def _random(self, seed: int) -> Ground:
        table = self.rome.terms.table
        return random_field(seed, table) if self.is_field else build(random_layout(seed, table))

    def lead(self) -> str:
        if self.is_field:
            what = f"where to fight the {rule_link('under-the-walls', 'battle under the walls')}"
            then = "Rome stands behind its edge of the table."
        else:
            what = f"where the {rule_link('bastion-count', 'bastions')} stand, and the wall follows from them"
            then = "The works stay as they are for the rest of the siege."
        return f"The defender {'has chosen' if self.news else 'chooses'} {what}. {then} {cite(self.rule)}"

    def fill(self, kit: Kit, box: Rect) -> None:
        if not (self.news or self.asks):
            return
        view, x = Rect(box.x, box.y - 14, 520, box.h + 70), box.right - 260
        kit.image(view, preview(self.ground, kit.pixels(view).size))
        kit.label((x, view.y, 260, 28), self.ground.name, "heading")
        kit.text((x, view.y + 32, 260, 240), "<br>".join(map(plain, ground_lines(self.ground))))
        if self.asks:
            maps = {_PROMPT: "A map…", **{name: name.title() for name in shipped_maps()}, _FILE: "From a file…"}
            kit.choice((x, box.bottom - 32, 260, 36), maps, _PROMPT, self._choose_map)
            for number, key in enumerate(self.own_keys()):
                kit.button((x, box.bottom - 74 - 42 * number, 260, 36), f"{key.words}  ({key.chords})", key.press)

    def usual(self) -> tuple[str, Callable[[], object]] | None:
        words = "Fight here" if self.is_field else "Hold these works"
        return (words, lambda: self.answer(Lay(self.ground))) if self.asks else super().usual()

    def own_keys(self) -> Sequence[Key]:
        another = Key("X", "Another at random", lambda: self._offer(self._random(secrets.randbelow(10**6))))
        return () if not self.asks else (another,) if self.is_field else (another, Key("W", "Move them", self._edit))

    def _offer(self, ground: Ground) -> None:
        self.ground = ground
        self.window.rebuild()

    def _edit(self) -> None:
        from siege.ui.workshop.lay_works import LayWorks  # Slow to import.

        def confirm(ground: Ground) -> None:
            self.window.close()
            self.answer(Lay(ground))

        self.window.open(LayWorks(self.window, self.ground, confirm, self.window.close))

    def _choose_map(self, name: str) -> None:
        if name == _FILE:
            self.window.open(Browser(self.window, "Open a map", ".toml", self._read))
        elif name != _PROMPT:
            try:
                self._read(name)
            except InputError as error:
                complain(self.window, "That map cannot be used", error)

    def _read(self, map: str | Path) -> None:
        ground = read_field(map) if self.is_field else read_ground(map)
        if refusal := unfit_ground(self.rome, ground):
            raise InputError(map, "", refusal.message)
        self._offer(ground)
