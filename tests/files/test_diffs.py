from math import copysign

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Raw, Struct

from siege.files.diffs import PatchError, decode, diff, encode, patch


class Leaf(Struct, frozen=True, tag=True):
    at: complex


class Bud(Struct, frozen=True, tag=True):
    size: int


class Tree(Struct, frozen=True):
    leaves: tuple[Leaf | Bud, ...] = ()
    top: Leaf | int | None = None
    rings: tuple[int, ...] = ()


leaves = st.builds(Leaf, st.complex_numbers(max_magnitude=1e5))
trees = st.builds(
    Tree,
    st.lists(leaves | st.builds(Bud, st.integers(0, 3)), max_size=2).map(tuple),
    st.none() | leaves | st.integers(0, 3),
    st.lists(st.integers(0, 3), max_size=2).map(tuple),
)


@given(trees, trees)
def test_a_diff_turns_any_value_into_any_other(old, new):
    assert patch(old, decode(encode(diff(old, new)), dict[str, Raw])) == new


def test_a_diff_holds_only_what_changed_and_a_patch_shares_the_rest():
    old = Tree((Leaf(1j), Leaf(2j)), rings=(1, 2))
    changes = diff(old, Tree((Leaf(1j), Leaf(0.1 + 3j)), rings=(1, 2)))
    assert encode(changes) == b'{"leaves.1.at":[0.1,3.0]}'
    assert patch(old, changes).leaves[0] is old.leaves[0]


def test_the_sign_of_zero_is_kept():
    west, also_west = Leaf(complex(-1, 0.0)), Leaf(complex(-1, -0.0))
    assert copysign(1, patch(west, diff(west, also_west)).at.imag) == -1


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("leaves.1.at", "[0,0]"),
        ("leaves.-1.at", "[0,0]"),
        ("leaves.0.size", "1"),
        ("leaves.0.at.real", "1"),
        ("__class__", "1"),
        ("", "1"),
        ("rings", '["a"]'),
        ("leaves.0.at", "[1]"),
        ("leaves.0.at", '"1j"'),
        ("leaves.0.at", "[1e300,0]"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(path, value):
    with pytest.raises(PatchError):
        patch(Tree((Leaf(0j),)), {path: Raw(value)})
