import operator

import pytest

from glutpace.api.glut.constants import CONSTANTS
from glutpace.api.glut.keys import Key

Q = Key(b"q")
COMPARISONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge


@pytest.mark.parametrize("spell", [int, chr, lambda code: bytes([code]), lambda code: Key([code])])
def test_a_key_compares_as_its_code_does_from_either_side(spell):
    for code in range(256):
        for other in (0, 27, 113, code, 233, 255):
            for compare in COMPARISONS:
                assert compare(Key([code]), spell(other)) is compare(code, other)
                assert compare(spell(other), Key([code])) is compare(other, code)


def test_a_key_is_still_pyopengls_bytes():
    assert (hash(Q), ord(Q), Q.decode(), Q[0], repr(Q)) == (hash(b"q"), 113, "q", 113, "b'q'")
    assert int(Key(b"7")) == 7
    assert Q in b"qwerty"


def test_changing_case_gives_a_key():
    assert Q.upper() == "Q"
    assert Key(b"Q").lower() == 113


def test_match():
    def matched(key):
        match key:
            case "a" | "A":
                return "str"
            case b"b":
                return "bytes"
            case 27:
                return "int"

    assert [matched(Key([code])) for code in b"Ab\x1bz"] == ["str", "bytes", "int", None]


def test_containers():
    assert all(Q in keys for keys in [("w", "q"), [27, 113], (b"q",), {b"q"}, {"q"}])
    assert Q not in ("w", 27, b"e", None, "quit", "")
    assert {b"q": 1}[Q] == {"q": 1}[Q] == {Q: 1}["q"] == 1


def test_subtraction_gives_the_digit():
    assert Key(b"7") - "0" == Key(b"7") - b"0" == Key(b"7") - 48 == 7


def test_a_key_never_equals_a_special_key():
    specials = [value for name, value in CONSTANTS.items() if name.startswith("GLUT_KEY_")]
    assert CONSTANTS["GLUT_KEY_LEFT"] == ord("d")
    for special in specials:
        key = Key([special])
        assert key != special
        assert special != key
        assert key not in (special,)


def test_ordering_against_nonsense_is_an_error():
    with pytest.raises(TypeError):
        operator.lt(Q, None)
