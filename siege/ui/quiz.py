"""You are the umpire: a position, a question, and then the engine's working."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from siege.battle.position import Position
from siege.draw import marks
from siege.draw.palette import BACKDROP, GOLD, LEGAL, PAPER
from siege.draw.plan import Plan
from siege.lessons.progress import note_answer
from siege.lessons.questions import Note
from siege.lessons.quiz import Quiz
from siege.rome.state import Rome
from siege.table.surface import Edge
from siege.ui import exhibit
from siege.ui.coach import marked_up
from siege.ui.kit import Event, Kit, plain, rule_link, tinted
from siege.ui.table_view import TableView
from siege.ui.theme import ALARM, DIM, WELL
from siege.ui.window import Key, Screen, Window
from siege.works.layout import STANDARD
from siege.works.measures import measures
from siege.works.placement import Verdict

LEFT, RIGHT = 340, 320
CARD_ROOM = 860
"""Letters that fit on the card in the larger type, allowing for the gaps between its lines."""
NEAR = 420.0
"""An element within so many paces of what is asked about is kept in view."""


def _lines(notes: Sequence[Note]) -> str:
    """A paragraph each, except that the lines of a sum keep together under its total."""
    html = ""
    for note in notes:
        gap = "<br>" if note.words.startswith(("+", "−")) else "<br><br>"
        html += f"{gap * bool(html)}{marked_up(note.words)} {rule_link(note.rule, '(rule)') if note.rule else ''}"
    return html


class QuizScreen(Screen):
    def __init__(self, window: Window, quiz: Quiz, done: Callable[[], object]) -> None:
        super().__init__(window)
        self.quiz, self.done = quiz, done
        self.view, self._plan = TableView(STANDARD), Plan()
        self._framed = 0

    def shortcuts(self) -> Sequence[Key]:
        options = self.quiz.question.options
        keys = [Key(str(n), option, partial(self._answer, option)) for n, option in enumerate(options, 1)]
        return (
            *(keys if self.quiz.given is None else [Key("Enter Space", "The next question", self._next)]),
            Key("Esc", "The list of lessons", self.done),
            *self.view.shortcuts(),
        )

    def _answer(self, option: str) -> None:
        if self.quiz.given is None:
            note_answer(self.quiz.topic, self.quiz.answer(option))
            self.window.rebuild()

    def _next(self) -> None:
        if self.quiz.given is not None:
            self.quiz.next()
            self.window.rebuild()

    def build(self, kit: Kit) -> None:
        middle, shown = Rect(LEFT, 0, kit.width - LEFT - RIGHT, kit.height), self.quiz.question.exhibit
        if isinstance(shown, Rome):
            exhibit.armies(kit, Rect(LEFT + 12, (kit.height - 600) // 2, middle.w - 24, 608), shown)
        else:
            self._look(kit, middle, shown)
        self._ask(kit, Rect(0, 0, LEFT, kit.height))
        self._explain(kit, Rect(middle.right, 0, RIGHT, kit.height))

    def _look(self, kit: Kit, box: Rect, shown: Position | Verdict) -> None:
        question, fresh = self.quiz.question, self._framed != self.quiz.number
        table = shown.ground.table if isinstance(shown, Position) else shown.layout.table
        if table != self.view.camera.table:
            self.view = TableView(table)
        self.view.place(kit.pixels(box), kit.text_scale)
        if fresh:
            self._framed = self.quiz.number
            self.view.show_all()
            if isinstance(shown, Position):
                spots = [*(spot for spot, _ in question.labels), *(question.arrow or ())]
                centres = [shown.centre(element) for element in shown.elements if element.place is not None]
                exhibit.frame(self.view, spots + [c for c in centres if any(abs(c - s) < NEAR for s in spots)])
            else:
                # With room for a bastion that hangs over the edge.
                self.view.camera = replace(self.view.camera, scale=self.view.camera.scale * 0.9)

    def _ask(self, kit: Kit, panel: Rect) -> None:
        quiz, question, box = self.quiz, self.quiz.question, panel.inflate(-28, -20)
        kit.plate(panel)
        score = f"  ·  {quiz.right} of {quiz.answered} right" * bool(quiz.answered)
        kit.label((box.x, box.y, box.w, 20), f"Question {quiz.number}{score}", "dim")
        kit.label((box.x, box.y + 20, box.w, 28), "You are the umpire", "heading")
        again = tinted("<i>Another like one that you missed.</i><br><br>", DIM) * quiz.is_review
        words = f"{again}{marked_up(question.facts)}<br><br>{tinted(f'<b>{plain(question.asks)}</b>', GOLD)}"
        kit.text((box.x, box.y + 54, box.w, 330), words, "prose")
        for number, option in enumerate(question.options):
            at = Rect(box.x, box.y + 392 + 48 * number, box.w, 42)
            if quiz.given is None:
                kit.button(at, f"{number + 1})   {option}", partial(self._answer, option), "row")
                continue
            right, chosen = option == question.answer, option == quiz.given
            colour = LEGAL if right else ALARM if chosen else DIM
            kit.plate(at, WELL, colour if right or chosen else None)
            mark = "<b>Answer:</b> " if right else "<b>You said:</b> " if chosen else ""
            kit.text((at.x + 8, at.y + 11, at.w - 12, 28), tinted(f"{mark}{plain(option)}", colour))
        onward = None if quiz.given is None else self._next
        kit.button((box.x, box.bottom - 76, box.w, 42), "Next question", onward, "primary")
        kit.button((box.x, box.bottom - 28, 96, 28), "Lessons", self.done)
        kit.label((box.x + 108, box.bottom - 28, box.w - 108, 28), f"Seed {quiz.seed}", "dim")

    def _explain(self, kit: Kit, panel: Rect) -> None:
        quiz, question, box = self.quiz, self.quiz.question, panel.inflate(-28, -20)
        kit.plate(panel)
        body = Rect(box.x, box.y + 54, box.w, box.h - 54)
        if quiz.given is None:
            kit.label((box.x, box.y + 20, box.w, 28), "The umpire's card", "heading")
            style = "prose" if sum(len(note.words) + 50 for note in question.card) < CARD_ROOM else ""
            kit.text(body, "<br><br>".join(marked_up(note.words) for note in question.card), style)
            return
        right = quiz.given == question.answer
        kit.plate((panel.x + 1, 1, panel.w - 2, 6), LEGAL if right else ALARM, None)
        kit.label(
            (box.x, box.y + 20, box.w, 28), "Right. The working:" if right else "Not quite. The working:", "heading"
        )
        later = "" if right else tinted("<br><br>One like it will come round again.", DIM)
        kit.text(body, _lines(question.working) + later, "prose")

    def handle(self, event: Event) -> None:
        self.view.handle(event)

    def update(self, seconds: float) -> bool:
        shown = self.quiz.question.exhibit
        return (
            not self._plan.sharp
            if isinstance(shown, Verdict)
            else isinstance(shown, Position) and not self.view.scene.sharp
        )

    def draw(self, surface: Surface) -> None:
        question, view = self.quiz.question, self.view
        shown = question.exhibit
        surface.fill(BACKDROP)
        surface.set_clip(view.camera.viewport)
        if isinstance(shown, Position):
            view.scene.draw_ground(surface, view.camera, shown)
            view.scene.draw_elements(surface, view.camera, shown)
            if question.arrow:
                exhibit.draw_arrow(surface, view, *question.arrow)
            exhibit.draw_labels(surface, view, shown, question.labels, question.arrow or ())
        elif isinstance(shown, Verdict):
            self._plan.draw(surface, view.camera, shown)
            if any(note.rule == "own-half" for note in question.card):
                west, east = (shown.layout.table.middle(edge) for edge in (Edge.WEST, Edge.EAST))
                marks.dashed(surface, view.camera, (west, east), PAPER, view.px(2))
                marks.label(surface, view.camera, west, "Middle", size=view.px(12), offset=(view.px(36), -view.px(14)))
            # Until the answer is given, no tape says whether it passes.
            tapes = [tape if self.quiz.given else replace(tape, passes=True) for tape in measures(shown)]
            exhibit.draw_tapes(surface, view, shown, tapes, breaches=bool(self.quiz.given))
        surface.set_clip(None)
