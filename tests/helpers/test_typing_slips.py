"""A notebook in Japanese says why Python refused a full-width character."""

from types import SimpleNamespace

import pytest

from helpers._display.typing_slips import explain_stray_character


def said(code, capsys):
    with pytest.raises(SyntaxError) as raised:
        compile(code, "<cell>", "exec")
    explain_stray_character(SimpleNamespace(error_before_exec=raised.value))
    return capsys.readouterr().out


@pytest.mark.parametrize("character", "５、「“")
def test_the_character_and_its_line_are_named(character, capsys):
    assert f"Line 2 has the character “{character}”" in said(f"a = 1\nb = {character}2", capsys)


def test_a_space_cannot_be_seen_so_it_is_described(capsys):
    assert "Line 1 has a full-width space" in said("b =\u30002", capsys)


def test_another_mistake_gets_no_such_advice(capsys):
    assert said("a = '５' +", capsys) == ""
