"""You are the umpire: endless questions, which come back to whatever was missed."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from random import Random

from siege.game.dice import derive
from siege.lessons import bouts
from siege.lessons import city_questions as city
from siege.lessons import fight_questions as fights
from siege.lessons import order_questions as orders
from siege.lessons import siting_questions as siting
from siege.lessons.questions import Question, Setter

TOPICS: dict[str, Setter] = {
    "open-factors": partial(fights.factors, bouts.in_the_open),
    "wall-factors": partial(fights.factors, bouts.at_a_wall),
    "strongpoint-factors": partial(fights.factors, bouts.at_a_strongpoint),
    "inside-factors": partial(fights.factors, bouts.from_inside),
    "along-factors": partial(fights.factors, bouts.along_the_wall),
    "captured-factors": partial(fights.factors, bouts.at_a_captured_post),
    "empty-factors": partial(fights.factors, bouts.at_an_empty_post),
    "open-outcome": partial(fights.outcomes, bouts.in_the_open),
    "recoil-outcome": partial(fights.outcomes, bouts.hemmed_in),
    "wall-outcome": partial(fights.outcomes, bouts.at_a_wall),
    "strongpoint-outcome": partial(fights.outcomes, bouts.at_a_strongpoint),
    "along-outcome": partial(fights.outcomes, bouts.along_the_wall),
    "following": fights.following,
    "assault": partial(orders.legality, orders.an_assault),
    "climb": partial(orders.legality, orders.a_climb),
    "walk": partial(orders.legality, orders.a_walk),
    "descent": partial(orders.legality, orders.a_descent),
    "passage": partial(orders.legality, orders.a_passage),
    "cost": orders.cost,
    "losses": city.count_of_losses,
    "ending": city.end_of_a_bound,
    "pursuit": city.pursuit,
    "grain": city.grain,
    "end-bastions": partial(siting.legality, siting.ends),
    "middle-bastions": partial(siting.legality, siting.middles),
    "bastion-sizes": partial(siting.legality, siting.sizes),
    "roads": partial(siting.legality, siting.roads),
    "terrain": partial(siting.legality, siting.woods),
    "sections": siting.sections,
}

RESPITE = 2
"""Questions that come between a miss and its topic's return."""


def question_on(topic: str, seed: int, unlike: Question | None = None) -> Question:
    drawn = (TOPICS[topic](Random(derive(seed, topic, attempt))) for attempt in count())
    old = unlike and (unlike.exhibit, unlike.facts)
    return next(question for question in drawn if question and (question.exhibit, question.facts) != old)


class Quiz:
    """Every topic comes up once before any comes again, except those `missed`: here, or in an earlier sitting.

    `given` is the answer to the question in hand, once there is one, and `is_review` whether its topic was missed.
    """

    def __init__(self, seed: int, missed: Sequence[str] = ()) -> None:
        self.seed, self.number, self.right = seed, 0, 0
        self._chance = Random(seed)
        self._deck: list[str] = []
        self._last: dict[str, Question] = {}
        self._due = {topic: 1 + 2 * n for n, topic in enumerate(missed) if topic in TOPICS}
        self.next()

    @property
    def answered(self) -> int:
        return self.number - (self.given is None)

    def next(self) -> None:
        self.number += 1
        review = next((topic for topic, due in self._due.items() if due <= self.number), None)
        if not review and not self._deck:
            self._deck = self._chance.sample(list(TOPICS), len(TOPICS))
        self.topic, self.is_review = review or self._deck.pop(), review is not None
        seed = derive(self.seed, "question", self.number)
        self.question = self._last[self.topic] = question_on(self.topic, seed, self._last.get(self.topic))
        self.given: str | None = None

    def answer(self, option: str) -> bool:
        """Whether it is right."""
        self.given, right = option, option == self.question.answer
        self.right += right
        self._due.pop(self.topic, None)
        if not right:
            self._due[self.topic] = self.number + 1 + RESPITE
        return right
