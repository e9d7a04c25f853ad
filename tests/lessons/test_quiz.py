import re
from collections import Counter
from itertools import pairwise

import pytest

from siege.lessons.course import lessons
from siege.lessons.quiz import TOPICS, Quiz, question_on
from siege.rulebook import rule

TAUGHT = {id for track, lesson in lessons().values() if not track.optional for id in lesson.teaches}


def questions(topic, count=30):
    return [question_on(topic, seed) for seed in range(count)]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_question_has_one_right_option_and_turns_only_on_what_was_taught_or_is_on_the_card(topic):
    drawn = questions(topic)
    for question in drawn:
        assert question.options.count(question.answer) == 1
        assert 2 <= len(set(question.options)) == len(question.options) <= 4
        cited, carded = ({note.rule for note in notes if note.rule} for notes in (question.working, question.card))
        assert cited
        assert all(map(rule, cited | carded))
        assert cited <= TAUGHT | carded
    assert len({question.options.index(question.answer) for question in drawn}) > 1
    assert max(Counter(question.answer for question in drawn).values()) <= 26


@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic.endswith("factors") and topic != "open-factors"])
def test_the_words_and_the_card_alone_give_the_factors_at_a_post(topic):
    """Worked as a reader would, from the text, with none of the engine."""
    for question in questions(topic):
        facts = question.facts
        rows = re.findall(
            r"([A-Z][a-z ]+) \(\w+, (\w+)\): (\d) against foot, (\d)", " ".join(n.words for n in question.card)
        )
        troops = {name.lower(): (kind, {"foot": int(a), "mounted": int(b)}) for name, kind, a, b in rows}
        colour, mine, leading, post = re.match(
            r"(\w+) (.+?)( \(the general's element\))? attack an? (.+?) from", facts
        ).groups()
        held = re.search(r"held by \w+ (.+?)( \(the general's element\))?\.", facts)
        kind = troops[held[1]][0] if held else "foot"
        bonus = {"bastion": 3, "shut gate": 3, "open gate": 2, "wall": 2 * (colour == "Red" and "outside" in facts)}
        bare = (
            troops[held[1]][1][troops[mine][0]] + bool(held[2]) if held else post == "bastion" and "Roman" not in facts
        )
        expected = troops[mine][1][kind] + bool(leading), bare + bonus[post] * (kind == "foot")
        assert tuple(map(int, re.findall(r"\d+", question.answer))) == expected, facts


@pytest.mark.parametrize("topic", ["open-outcome", "wall-outcome", "strongpoint-outcome", "along-outcome"])
def test_the_words_and_the_card_alone_give_the_outcome(topic):
    for question in questions(topic, 100):
        facts, (red, blue) = question.facts, map(int, re.findall(r"\*\*(\d+)\*\*", question.facts))
        loser = "Red" if red < blue else "Blue"
        row = next(note.words for note in question.card if note.words.startswith(loser))
        fate = re.findall(r": (\w+)", row)[2 * min(red, blue) <= max(red, blue)]
        if fate == "destroyed" or (loser == "Blue" and ("bastion" in facts or "gate" in facts)):
            fate = "is destroyed"
        elif loser == "Blue" and "a wall" in facts:
            fate = "is driven down"
        elif "along" in facts:
            fate = "is beaten off"
        assert question.answer == ("Nothing happens" if red == blue else f"{loser} {fate}"), facts


def test_the_words_and_the_card_alone_say_who_follows_up():
    for question in questions("following", 100):
        facts, (red, blue) = question.facts, map(int, re.findall(r"\*\*(\d+)\*\*", question.facts))
        winner = facts.split(" fight ")[red < blue]
        assert question.answer.startswith("Yes") == ("inside" in facts or "warband" in winner or "knights" in winner)


def test_the_words_alone_give_the_count_of_losses():
    for question in questions("losses"):
        destroyed = int(re.search(r"blue (\d)", question.facts)[1])
        assert int(question.answer.split()[0]) == destroyed + 2 * (
            "bastion" in question.facts or "gate" in question.facts
        )


def test_the_armies_on_show_give_the_pursuit():
    for question in questions("pursuit"):
        red, blue = map(int, re.findall(r"\*\*(\d)\*\*", question.facts))
        rome = question.exhibit
        ours, theirs = (sum(u.code in ("3Cv", "2LH") for u in army.units) for army in (rome.attacker, rome.defender))
        falls = red + ours >= 2 * (blue + (theirs if "not routed" in question.facts else theirs / 2))
        assert question.answer.startswith("Yes") == falls


def test_the_defender_is_called_routed_just_when_it_has_lost_a_third():
    for question in questions("pursuit"):
        assert ("not routed" in question.facts) == (len(question.exhibit.defender.units) > 8)


def test_the_rule_for_mounted_is_never_the_reason_that_foot_may_attack():
    on_foot = [question for question in questions("assault") if "(foot)" in question.facts]
    assert {note.rule for question in on_foot for note in question.working} == {"assault-contact"}


def test_the_working_says_why_a_second_rank_adds_nothing_at_a_wall():
    drawn = questions("wall-factors")
    backed = [sum(e.place is not None and not e.general for e in q.exhibit.elements) for q in drawn]
    told = [any(note.rule == "no-support-across" for note in question.working) for question in drawn]
    assert told == [count + q.facts.count("general") == 3 for count, q in zip(backed, drawn, strict=True)]
    assert any(told)


def test_the_working_says_why_a_loser_is_driven_down_or_beaten_off():
    reasons = {"driven down": "driven-down", "beaten off": "along-the-wall"}
    drawn = questions("wall-outcome") + questions("along-outcome")
    found = {(fate, q.working[-1].rule) for q in drawn for fate in reasons if q.answer.endswith(fate)}
    assert found == set(reasons.items())


def sit(quiz, count, wrong=()):
    asked = []
    for number in range(count):
        question = quiz.question
        asked.append((quiz.topic, question.facts, question.options))
        quiz.answer(next(o for o in question.options if (o == question.answer) != (number in wrong)))
        quiz.next()
    return asked


def test_a_seed_repeats_and_every_topic_comes_before_any_comes_again():
    asked = sit(Quiz(5), len(TOPICS))
    assert asked == sit(Quiz(5), len(TOPICS)) != sit(Quiz(6), len(TOPICS))
    assert {topic for topic, _, _ in asked} == set(TOPICS)


def test_a_missed_topic_comes_back_until_it_is_got_right():
    quiz = Quiz(5)
    topics = [topic for topic, _, _ in sit(quiz, 14, wrong=(0, 3))]
    assert [number for number, topic in enumerate(topics) if topic == topics[0]] == [0, 3, 6]
    assert (quiz.right, quiz.answered) == (12, 14)


def test_what_was_missed_in_an_earlier_sitting_comes_first():
    quiz = Quiz(5, ["grain", "no longer a topic"])
    assert (quiz.topic, quiz.is_review) == ("grain", True)


def test_a_topic_that_was_missed_never_returns_in_the_same_position():
    quiz, seen = Quiz(5, ["bastion-sizes"]), []
    while len(seen) < 12:
        if quiz.topic == "bastion-sizes":
            seen.append(quiz.question.facts)
        quiz.answer("" if quiz.topic == "bastion-sizes" else quiz.question.answer)
        quiz.next()
    assert all(one != other for one, other in pairwise(seen))
