"""Knock out each rule in a copy of the project, and check that the tests marked with its id then fail.

Run as `python -m benchmarks.mutations [ID...]`. It exits with 1 if any knock-out goes unnoticed or no longer applies.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent

# A rule's id, a module of siege.battle, some of its text, and what to put there instead.
KNOCK_OUTS = [
    ("factor", "sums", "if against and against.mounted:", "if False:"),
    ("bound", "play", "if due := volleys(battle.position, bound):", "if due := []:"),
    ("pips", "pips", 'Modifier(1, "pips"', 'Modifier(0, "pips"'),
    ("hard-to-move", "pips", "(Arm.El, Arm.Hd, Arm.Art)", "(Arm.El, Arm.Art)"),
    ("command-range", "pips", "COMMAND_RANGE = 1200.0", "COMMAND_RANGE = 1300.0"),
    ("general-hidden", "pips", "(Kind.BASTION, Kind.CAMP) else None", "(Kind.BASTION,) else None"),
    ("move-distance", "ways", "Going.ROAD or not crosses_bad_going(", "Going.ROAD or True or crosses_bad_going("),
    ("road-move", "ways", "max(along - saved, length)", "length"),
    ("clear-way", "../table/way", "lines += plug.lines", "pass"),
    ("swing-to-flank", "moves", "if _swings_onto_flank(position, element, end):", "if False:"),
    ("group", "groups", "if len(joined_to(members[0], members)) < len(members):", "if False:"),
    ("group-move", "groups", "too_far(min(members", "too_far(max(members"),
    ("column", "groups", "if crosses_bad_going(", "if False and crosses_bad_going("),
    ("further-moves", "orders", "element.arm is Arm.Ps and bound.number == 1", "element.arm is Arm.Ps"),
    ("through-friends", "ways", " and base.is_parallel(other.base)", ""),
    ("threat-zone", "zones", "for threat in began or found:", "for threat in found:"),
    ("contact", "moves", "if not any(element.base.contacts(enemy) for enemy in enemies):", "if False:"),
    ("turn-to-face", "engagement", "last_move.get(c.element.id, -1)", "-last_move.get(c.element.id, -1)"),
    ("breaking-off", "moves", "if flankers(position, element) or not", "if not"),
    ("shooting", "shooting", "shooter.arm is Arm.Art and shooter.id in bound.moved", "False"),
    ("shooting-together", "shooting", "MOST_AT_A_TARGET = 3", "MOST_AT_A_TARGET = 4"),
    ("rear-support", "engagement", "for e in (element, behind)", "for e in (element,)"),
    ("psiloi-support", "engagement", "neighbour.arm is arm and ", ""),
    ("general", "sums", 'Modifier(+1, "general"', 'Modifier(0, "general"'),
    ("uphill", "sums", "if higher or not", "if not"),
    ("overlap", "engagement", "if touching and not is_fighting_to_front(position, element):", "if touching:"),
    ("bad-going", "sums", "if element.troop.mounted and enemy and", "if False and"),
    ("outcomes", "outcomes", "DOUBLED if total * 2 <= other", "DOUBLED if total * 2 < other"),
    ("supporter-lost", "engagement", "arm is not Arm.Pk)", "True)"),
    ("flankers-recoil", "combat", "for contact in flankers(before, winner):", "for contact in ():"),
    ("recoil", "recoil", " or other.arm is Arm.El:", ":"),
    ("flight", "flight", "SWERVES = range(0, 91, 5)", "SWERVES = range(1)"),
    ("follow-up", "following", "Arm.Wb, Arm.Hd)", "Arm.Wb)"),
    ("terrain", "../table/terrain", "(TerrainKind.GENTLE_HILL, TerrainKind.WATERWAY)", "(TerrainKind.WATERWAY,)"),
    ("camp", "posts", "case Kind.CAMP if side is position.camp_side(post):", "case Kind.CAMP:"),
    ("defeat", "victory", "own.total > enemy.total", "own.total >= enemy.total"),
    ("assault-setup", "deployment", "STAND_OFF = 600.0", "STAND_OFF = 500.0"),
    ("denizens", "setup", "is not People.ROMAN", "is People.FOREIGN"),
    ("one-per-post", "posts", "if position.garrisons.get(post, element).id != element.id:", "if False:"),
    ("post-modifier", "posts", "if garrison and garrison.troop.mounted:", "if False:"),
    ("captured-posts", "posts", "Kind.WALL if side is Side.DEFENDER and", "Kind.WALL if"),
    ("wall-faces-out", "posts", "DEFENDER and approach is Approach.OUTSIDE:", "DEFENDER:"),
    ("open-gate", "draft", "Hold(side, taken=True)", "Hold(side, taken=side is Side.ATTACKER)"),
    ("control", "draft", "self.capture(to, before.side)", "pass"),
    ("lost-post", "victory", "POST_LOSS * bool(taken_strongpoints(", "POST_LOSS * int(taken_strongpoints("),
    ("assault-contact", "posts", "MOST_AT_A_BASTION = 3", "MOST_AT_A_BASTION = 4"),
    ("assailants", "engagement", " and target.attacking is None", ""),
    ("no-mounted-escalade", "posts", "if not may_hold(element, target):", "if False:"),
    ("empty-post", "posts", "return hold.civilians or (", "return hold.civilians or (False and "),
    ("garrison-stands", "combat", "if result in LOSING and _is_garrison", "if False and _is_garrison"),
    ("driven-down", "recoil", "if cut_off or not poses:", "if not poses:"),
    ("no-support-across", "sums", "if enemy and not at_post:", "if enemy:"),
    ("along-the-wall", "combat", "draft.stop_attacking(element.id)", "pass"),
    ("street-fighting", "combat", "is_impetuous(winner) or in_the_streets", "is_impetuous(winner)"),
    ("wall-walk", "moves", "if post not in position.neighbours(start):", "if False:"),
    ("up-and-down", "posts", "if element.side is Side.DEFENDER and approach", "if False and approach"),
    ("through-the-gate", "ways", "start.travel(end, less=far - near)", "start.travel(end)"),
    ("follow-through-gate", "recoil", "squareness >= sqrt(0.5)", "squareness >= sqrt(0.1)"),
    ("wall-blocks", "shooting", "screens += position.ground.works.masonry", "pass"),
    ("assault-ends", "victory", ">= battle.options.nightfall", "> battle.options.nightfall"),
    ("works-taken", "victory", "return Ending.WORKS_TAKEN", "pass"),
]

# A pytest plugin that keeps only the tests marked with certain rules.
ONLY_MARKED = """
import os
def pytest_collection_modifyitems(items):
    rules = set(os.environ["RULES"].split())
    items[:] = [item for item in items if any(rules & set(mark.args) for mark in item.iter_markers("rule"))]
"""
TESTS_FAILED = 1


def run_marked(copy: Path, *rules: str) -> int:
    sources = {str(path): path.read_text("utf-8") for path in sorted(copy.glob("tests/battle/*.py"))}
    files = [path for path, source in sources.items() if any(f'"{rule}"' in source for rule in rules)]
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", "--assert=plain", "-p", "only_marked", *files]
    command += ["-o", "addopts=--import-mode=importlib"]
    settings = {"RULES": " ".join(rules), "PYTHONPATH": str(copy), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=copy, env=os.environ | settings, capture_output=True, check=False).returncode


def rewrite(path: Path, text: str) -> None:
    """Bytecode is matched to its source by size and second alone, so it goes too."""
    path.write_text(text, "utf-8")
    for cached in path.parent.glob(f"__pycache__/{path.stem}.*"):
        cached.unlink()


def verdict(copy: Path, rule: str, module: str, old: str, new: str) -> str:
    path = copy / "siege" / "battle" / f"{module}.py"
    source = path.read_text("utf-8")
    if old not in source:
        return "no longer applies"
    rewrite(path, source.replace(old, new))
    status = run_marked(copy, rule)
    rewrite(path, source)
    return "caught" if status == TESTS_FAILED else f"not caught (pytest gave {status})"


def main(rules: list[str]) -> int:
    chosen = [knock_out for knock_out in KNOCK_OUTS if not rules or knock_out[0] in rules]
    caught = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("siege", "tests"):
            shutil.copytree(ROOT / part, copy / part)
        for part in ("assets", "maps"):
            shutil.copytree(ROOT / part, copy / "siege" / part)
        shutil.copy(ROOT / "pyproject.toml", copy)
        (copy / "only_marked.py").write_text(ONLY_MARKED)
        if run_marked(copy, *(knock_out[0] for knock_out in chosen)):
            sys.exit("The tests fail with nothing knocked out.")
        for knock_out in chosen:
            found = verdict(copy, *knock_out)
            caught += found == "caught"
            print(f"{knock_out[0]}: {found}", flush=True)
    print(f"{caught} of {len(chosen)} caught")
    return caught < len(chosen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
