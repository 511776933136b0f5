from contextlib import nullcontext, suppress

import pytest

from flowerrules import FlowerRulesError
from tests.docs.examples import PAGES, Prompt, copied


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if list(copied(p))], ids=lambda page: page.name)
def test_a_pages_examples_run_when_pasted_into_a_prompt(page):
    prompt = Prompt()
    for lines, shows_an_error in copied(page):
        with pytest.raises(FlowerRulesError) if shows_an_error else nullcontext():
            prompt.paste(lines)
        assert shows_an_error or not prompt.buffer
        prompt.resetbuffer()


def shown_by(paste, lines, capsys):
    with suppress(FlowerRulesError):
        paste(lines)
    return capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if list(copied(p))], ids=lambda page: page.name)
def test_a_paste_shows_as_much_at_the_new_prompt_as_line_by_line(page, capsys):
    old, new = Prompt(), Prompt()
    for lines, _ in copied(page):
        shown = shown_by(old.paste, lines, capsys)
        old.resetbuffer()
        assert shown_by(new.paste_at_once, lines, capsys) == shown, lines


def test_a_loop_without_its_closing_line_fails():
    with pytest.raises(SyntaxError):
        Prompt().paste(["for n in []:", "    pass", "n = 1"])
