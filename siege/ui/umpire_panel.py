"""The umpire's controls: whose move, PIPs, losses and dice, and whatever is chosen on the table."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from siege.battle.actions import Change, GiveMove, HandOver, LoadDice, Recast, TakeOff
from siege.battle.forces import Element, Side
from siege.battle.state import Battle, Ordering
from siege.battle.troops import TROOPS
from siege.game.dice import FACES
from siege.ui.kit import Kit, plain, tinted
from siege.ui.theme import ALARM, DIM
from siege.words.names import element_name, post_name
from siege.words.phrases import capitalised
from siege.works.posts import Kind

ROW = 32
LABEL = 106
USUAL_PIPS = 4

Press = Callable[[], object] | None


class UmpirePanel:
    """`element` and `post` are what is chosen. An element that is off the table is in hand, to be put down."""

    def __init__(self, change: Callable[[*tuple[Change, ...]], object]) -> None:
        self.change = change
        self.element: int | None = None
        self.post: int | None = None
        self._dice = dict.fromkeys(Side, 3)

    def choose(self, element: int | None, post: int | None = None) -> None:
        self.element, self.post = element, post

    def build(self, kit: Kit, box: Rect, battle: Battle, rebuild: Callable[[], object]) -> None:
        self._kit, self._box, self._battle, self._rebuild, self._y = kit, box, battle, rebuild, box.y
        self._move()
        if not isinstance(battle.waiting, Ordering):
            words = "Nobody is moving just now. To change the table, first give one side the move."
            kit.text((box.x, self._y + 4, box.w, 60), tinted(words, ALARM))
            self._y += 2 * ROW
            self._next_dice()
            return
        self._pips()
        for side in Side:
            self._losses(side)
        self._next_dice()
        self._off_table()
        if self.element is not None:
            self._chosen_element(battle.position.elements[self.element])
        if self.post is not None:
            self._chosen_post(self.post)
        if self.element is self.post is None:
            kit.button(self._row()[0], "Set all aside but the generals", self._clear_table)

    def _clear_table(self) -> None:
        self.change(*(TakeOff(e.id) for e in self._battle.position.elements if e.place is not None and not e.general))

    def _row(self, label: str = "", cells: int = 1) -> list[Rect]:
        box, indent = self._box, LABEL * bool(label)
        if label:
            self._kit.label((box.x, self._y, LABEL, ROW - 4), label)
        width, y = (box.w - indent + 4) // cells, self._y
        self._y += ROW
        return [Rect(box.x + indent + width * number, y, width - 4, ROW - 4) for number in range(cells)]

    def _heading(self, text: str) -> None:
        self._y += 6
        self._kit.label(self._row()[0], text, "heading")

    def _doing(self, change: Change | None) -> Press:
        return partial(self.change, change) if change else None

    def _stepper(self, cell: Rect, value: int, less: Change | None, more: Change | None) -> None:
        side = min(36, (cell.w - 18) // 2)
        self._kit.button((*cell.topleft, side, cell.h), "−", self._doing(less))
        self._kit.label((cell.centerx - 6, cell.y, 22, cell.h), str(value), "name")
        self._kit.button((cell.right - side, cell.y, side, cell.h), "+", self._doing(more))

    def _move(self) -> None:
        battle = self._battle
        for side, cell in zip(Side, self._row("To move", 2), strict=True):
            moving = battle.waiting == Ordering(side)
            pips = battle.bound.pips if moving else (USUAL_PIPS,) * len(battle.army(side).commands)
            self._kit.button(cell, side.title(), self._doing(GiveMove(side, pips)), lit=moving)

    def _pips(self) -> None:
        side, pips = self._battle.bound.side, self._battle.bound.pips
        for number, cell in enumerate(self._row("PIPs", len(pips))):
            less, more = (
                GiveMove(side, (*pips[:number], left, *pips[number + 1 :])) if 0 <= left <= max(FACES) else None
                for left in (pips[number] - 1, pips[number] + 1)
            )
            self._stepper(cell, pips[number], less, more)

    def _losses(self, side: Side) -> None:
        """One more is an element that was set aside, or else the last of the command. One fewer is set aside."""
        commands = len(self._battle.army(side).commands)
        for number, cell in enumerate(self._row(f"{side.title()} lost", commands)):
            command = self._battle.position.command(side, number)
            lost = [element for element in command if element.fate]
            living = [element for element in command if not element.fate]
            spare = max(living, key=lambda e: (not e.general, e.place is None, e.id), default=None)
            less = TakeOff(min(lost, key=lambda e: (not e.general, e.id)).id) if lost else None
            self._stepper(cell, len(lost), less, TakeOff(spare.id, lost=True) if spare else None)

    def _next_dice(self) -> None:
        kit, loaded = self._kit, self._battle.loaded
        self._heading("Dice for the next fights")
        for side, cell in zip(Side, self._row(cells=2), strict=True):
            faces = {face: f"{side.title()} rolls {face}" for face in FACES}
            kit.choice(cell, faces, self._dice[side], partial(self._dice.__setitem__, side))
        add, clear = self._row(cells=2)
        kit.button(add, "Fix these dice", self._fix_dice)
        kit.button(clear, "Clear", self._doing(LoadDice(()) if loaded else None))
        queue = ", then ".join(f"{mine} v {theirs}" for mine, theirs in loaded)
        kit.label((self._box.x, self._y - 2, self._box.w, 20), f"Fixed: {queue}" if loaded else "None is fixed.", "dim")
        self._y += 16

    def _fix_dice(self) -> None:
        self.change(LoadDice((*self._battle.loaded, (self._dice[Side.ATTACKER], self._dice[Side.DEFENDER]))))

    def _off_table(self) -> None:
        position = self._battle.position
        self._y += 8
        off: dict[int | None, str] = {
            element.id: f"{capitalised(element_name(position, element.id)[4:])}{' (lost)' * bool(element.fate)}"
            for element in position.elements
            if element.place is None
        }
        (cell,) = self._row()
        prompt = f"Place an element ({len(off)} off the table)…" if off else "Every element is on the table"
        chosen = self.element if self.element in off else None
        self._kit.choice(cell, {None: prompt, **off}, chosen, self._take_up)

    def _take_up(self, element: int | None) -> None:
        self.choose(element)
        self._rebuild()

    def _chosen_element(self, element: Element) -> None:
        kit = self._kit
        self._heading(capitalised(element_name(self._battle.position, element.id)))
        types = {code: f"{code}, {troop.name}" for code, troop in TROOPS.items()}
        kit.choice(self._row("Troop type")[0], types, element.code, lambda code: self.change(Recast(element.id, code)))
        if element.place is None:
            kit.text(self._row()[0], tinted(plain("Click the table or a post to put it down."), DIM))
            return
        for cell, text, lost in zip(self._row(cells=2), ("Set aside", "Count as lost"), (False, True), strict=True):
            kit.button(cell, text, partial(self._take_off, element.id, lost))

    def _take_off(self, element: int, lost: bool) -> None:
        self.change(TakeOff(element, lost))
        self.choose(None)

    def _chosen_post(self, post: int) -> None:
        kit, position = self._kit, self._battle.position
        hold, kind = position.holds[post], position.posts[post].kind
        self._heading(capitalised(post_name(position, post)))
        for side, cell in zip(Side, self._row("Controlled by", 2), strict=True):
            change = HandOver(post, side, hold.taken, hold.civilians and side is hold.side)
            kit.button(cell, side.title(), self._doing(change), lit=side is hold.side)
        if kind is Kind.GATE:
            for is_open, cell in zip((False, True), self._row("The gate is", 2), strict=True):
                change = HandOver(post, hold.side if is_open else Side.DEFENDER, is_open)
                kit.button(cell, "Open" if is_open else "Shut", self._doing(change), lit=is_open == hold.taken)
        elif kind is not Kind.WALL:
            cells = self._row("Denizens" if kind is Kind.BASTION else "Followers", 2)
            for manned, cell in zip((False, True), cells, strict=True):
                change = HandOver(post, hold.side, hold.taken, manned)
                kit.button(cell, "There" if manned else "None", self._doing(change), lit=manned == hold.civilians)
