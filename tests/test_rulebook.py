"""The rulebook, the tests and the engine name the same rules."""

import ast
from pathlib import Path

from siege.rulebook import rules

ROOT = Path(__file__).parent.parent
BOOK = {rule.id for rule in rules()}
CITING = {"Refusal": 0, "Modifier": 1, "Lost": 3, "lose": 1}
"""Which argument of each call is a rule's id."""


def calls(folder, names):
    for path in sorted((ROOT / folder).rglob("*.py")):
        source = path.read_text("utf-8")
        if any(f"{name}(" in source for name in names):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and (name := ast.unparse(node.func).split(".")[-1]) in names:
                    yield name, node


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def marked():
    """`pytest.mark.rule(...)`, or `rule(...)` as a decorator; a plain call of `rule` only looks one up."""
    found = set()
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            marks = list(getattr(node, "decorator_list", ()))
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "rule":
                marks.append(node)
            for mark in marks:
                if isinstance(mark, ast.Call) and ast.unparse(mark.func) in ("rule", "pytest.mark.rule"):
                    found.update(*map(literals, mark.args))
    return found


def test_every_rule_has_a_marked_test_and_every_mark_names_a_rule():
    found = marked()
    assert {"untested": sorted(BOOK - found), "unknown": sorted(found - BOOK)} == {"untested": [], "unknown": []}


def test_every_refusal_modifier_and_loss_cites_a_rule_in_the_book():
    cited = set()
    for name, call in calls("siege", CITING):
        given = [*call.args[CITING[name] :][:1], *(word.value for word in call.keywords if word.arg == "rule")]
        cited.update(*map(literals, given))
    assert {"pips", "overlap", "garrison-stands"} <= cited
    assert sorted(cited - BOOK) == []
