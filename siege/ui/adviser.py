"""The Hint button's errand: `hard` thinks in the other process, and its answer stands until the battle moves on."""

from siege.ai.hints import Hint
from siege.battle.actions import Choose
from siege.battle.state import Battle
from siege.ui.director import Director
from siege.ui.games import ADVISER
from siege.ui.kit import plain
from siege.words.hints import hint_line


class Adviser:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._asked: Battle | None = None
        self._answer: Hint | None = None

    @property
    def is_asked(self) -> bool:
        return self._director.waits_for_player and self._asked is self._director.match.battle

    @property
    def hint(self) -> Hint | None:
        return self._answer if self.is_asked else None

    @property
    def advice(self) -> str:
        """As markup; empty unless a hint has been asked for."""
        if not self.is_asked:
            return ""
        if not self._answer:
            return "Thinking of a hint…"
        line = plain(hint_line(self._director.match.battle, self._answer))
        return f"<b>Hint:</b> {line} Press <b>I</b> to do it."

    def ask(self) -> None:
        """Asking again takes the advice. A move that is still being shown is hurried, so that no press is lost."""
        if not self._director.report:
            self._director.carry_on()
        if hint := self.hint:
            self._director.play(hint.action)
        elif self._director.waits_for_player:
            self._asked, self._answer = self._director.match.battle, None

    def update(self) -> bool:
        """Whether the answer has just come. A fight that it advises is put in view."""
        if not self.is_asked or self._answer:
            return False
        self._answer = self._director.thinker.answer(ADVISER, self._asked, 0)
        if self._answer and isinstance(action := self._answer.action, Choose):
            self._director.chosen = self._director.on_offer.index(action.fight)
        return self._answer is not None
