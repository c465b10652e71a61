import re
import shlex
from pathlib import Path

import click
import pytest

from web.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_every_command_exists_with_its_options():
    blocks = "".join(block for page in PAGES for block in re.findall("```sh(.*?)```", page.read_text(), re.DOTALL))
    shown = re.findall(r"^ *(?:\.venv/bin/)?kiosk (.*)", blocks, re.MULTILINE)
    assert len(shown) > 25
    for line in shown:
        command, words = main, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        assert command, line
        assert {word for word in words if word.startswith("--")} <= {o for p in command.params for o in p.opts}, line
