"""Walks that between them pass every kind of screen."""

from functools import partial
from importlib import import_module
from pkgutil import walk_packages

from siege import ui
from siege.battle.forces import Side
from siege.files.saves import HUMAN
from siege.lessons.course import lessons
from siege.rome.state import Stage
from siege.ui.mishap import apologise
from siege.ui.window import Screen
from tests.staging import stage, storming
from tests.ui.campaign.campaigner import MARCH, campaign
from tests.ui.campaign.test_join import mustered
from tests.ui.driver import Driver, at_the_table, new_game
from tests.ui.learner import Learner
from tests.ui.test_round import from_step
from tests.ui.workshop.host import Host


def kinds_of_screen():
    """Those that have no kinds of their own."""
    for module in walk_packages(ui.__path__, "siege.ui."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if not kind.__subclasses__() and kind.__module__.startswith("siege.")}


def _at_a_gate():
    return at_the_table(stage(attacker={storming("gate 1"): "4Bd general"}, defender={"gate 1": "4Bd general"}))


def _at_a_lesson(id):
    player = Learner()
    player.tutor.lesson(*lessons()[id])
    return player


def _at_the_map():
    player = campaign(MARCH, computers=["Senate"])
    player.wait()
    return player


def _after_a_fault():
    player = _at_a_gate()
    apologise(player.window, RuntimeError("A fault, staged."))
    return player


def _shut_in():
    player = from_step(Stage.CHOICE)
    player.key("2", "Space")
    return player


def _in_an_assault():
    player = new_game(defender=HUMAN)
    for _ in Side:
        player.key("Enter")
        player.settle()
    return player


WALKS = {
    "menu": (Driver, "F1, Esc, S, Esc, L, [Another file], Esc, O, Tab, Esc, R, Ctrl+P"),
    "set-ups": (Driver, "P, Esc, A, Esc, N, [Take the questions]"),
    "workshop": (partial(Host, "standard"), "Tab, Ctrl+O, Esc, Ctrl+Shift+S, Esc, Ctrl+P, Esc, Ctrl+N"),
    "table": (_at_a_gate, "Tab, Ctrl+S, Esc, Ctrl+U, Ctrl+S, Esc, Esc, Esc, [Who plays], Esc, Enter, Space"),
    "fault": (_after_a_fault, "[Try to carry on]"),
    "assault": (_in_an_assault, "Esc, [Call off], [Call it off], [Replay], G, Esc, Home, Enter"),
    "pursuit": (partial(from_step, Stage.PURSUIT), "Ctrl+D, 6, 1, Enter, Space, 1, Esc"),
    "blockade": (partial(from_step, Stage.CHOICE, lost=(0, 1, 2)), "1, 2"),
    "sortie": (_shut_in, "2"),
    "mob": (
        partial(from_step, Stage.CHOICE, lost=(1, 2)),
        "1, W, Esc, Enter, Enter, Enter, Enter, Esc, [Call off], [Call it off]",
    ),
    "siting lesson": (partial(_at_a_lesson, "bastions"), ""),
    "table lesson": (partial(_at_a_lesson, "storming"), ""),
    "round lesson": (partial(_at_a_lesson, "blockade"), ""),
    "worked example": (partial(_at_a_lesson, "julius"), ""),
    "campaign": (_at_the_map, "L, [Save the story], Esc, Esc, A, Esc, W, Esc, Ctrl+U, Esc, Ctrl+E, [Save]"),
    "muster": (mustered, "P, Esc, T, [Rome fell], [Back to the map], Space"),
}
"""Each has a start, and its steps: a key, or a button in brackets."""


def steps_of(name):
    return [step for step in WALKS[name][1].split(", ") if step]


def walk(name):
    """The player, at its start and after each step."""
    player = WALKS[name][0]()
    player.frames()
    yield player
    for step in steps_of(name):
        player.press(step[1:-1]) if step.startswith("[") else player.key(step)
        player.frames()
        yield player
