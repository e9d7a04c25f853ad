import pytest

from siege.battle.events import Lost, Moved
from siege.battle.moves import miscontact
from siege.draw.diagram import SHAPE, diagram_picture
from siege.game.terms import Refusal
from siege.reference.diagrams import diagram_of, diagrams
from siege.reference.staging import staged, verdict_on
from siege.rulebook import rule
from siege.works.posts import Kind

POSITIONS = [name for name, diagram in diagrams().items() if not diagram.bastions]


@pytest.mark.parametrize("name", POSITIONS)
def test_a_diagram_shows_what_it_claims(name):
    diagram = diagrams()[name]
    shown = staged(diagram)
    names = {id: name for name, id in shown.ids.items()}
    assert diagram.attempts or diagram.clashes or diagram.shoots
    for attempt, tried in zip(diagram.attempts, shown.tried, strict=True):
        answer = (None, tried.answer.rule) if isinstance(tried.answer, Refusal) else (tried.answer.pips, None)
        assert answer == (attempt.pips, attempt.refused)
    for clash, weighed in zip(diagram.clashes, shown.weighed, strict=True):
        assert tuple(total.factor for total in weighed.sums) == clash.factors
        told = [event for event in shown.events if isinstance(event, Moved | Lost)]
        assert {names[e.element]: e.how if isinstance(e, Moved) else e.fate for e in told} == clash.then
    targets = {names[id]: tuple(names[shot.opponent] for shot in shots) for id, shots in shown.shots.items()}
    assert targets == diagram.shoots


@pytest.mark.parametrize("name", POSITIONS)
def test_a_diagram_could_stand_on_a_table_and_is_all_in_view(name):
    diagram = diagrams()[name]
    shown, (x, y, width) = staged(diagram), diagram.view
    for element in shown.position.on_ground:
        assert shown.position.is_free(element.base, (element.id,))
        assert element.attacking is not None or not miscontact(shown.position, element)
    for position in filter(None, (shown.position, shown.after)):
        for element in (position.elements[shown.ids[name]] for name in diagram.attacker | diagram.defender):
            if element.place is not None:
                away = position.centre(element) - complex(x, y)
                assert abs(away.real) < width / (4 if shown.after else 2)
                assert abs(away.imag) < width / SHAPE / 2


@pytest.mark.parametrize("name", sorted(diagrams().keys() - POSITIONS))
def test_a_layout_breaks_just_the_rules_that_it_claims(name):
    diagram = diagrams()[name]
    verdict = verdict_on(diagram)
    assert tuple(breach.rule for breach in verdict.breaches) == diagram.breaks
    if verdict.legal:
        assert tuple(round(post.length) for post in verdict.posts if post.kind is Kind.WALL) == diagram.sections


def test_every_diagram_is_the_only_one_of_real_rules_and_can_be_drawn():
    for name, diagram in diagrams().items():
        assert {diagram_of(rule(id).id) for id in diagram.rules} == {name}
        assert diagram_picture(name, 250).size == (250, 100)
