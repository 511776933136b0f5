from contextlib import nullcontext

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


def test_a_loop_without_its_closing_line_fails():
    with pytest.raises(SyntaxError):
        Prompt().paste(["for n in []:", "    pass", "n = 1"])
