"""The rules pages keep their form, and agree with the code."""

import json
import re

import pytest
from jinja2 import FileSystemLoader

from build import ROOT
from throng.host import HostError
from throng.host.site.rule_pages import page
from throng.records.record import fields
from throng.rules.foes.pack import PackRulings
from throng.rules.model import Fight, Rulings, Sheet
from throng.rules.registry import KINDS
from throng.ui.parts import Painter
from throng.ui.rulings import changed, with_figures, worded

FOLDER = ROOT / "docs/rules"
PAGES = {path.stem: page(path)[1] for path in sorted(FOLDER.glob("*.md")) if path.stem != "README"}
FIGURES = [found for html in PAGES.values() for found in re.findall(r'data-ruling="(.*?)">(.*?)</b>', html)]


def test_every_registered_kind_has_a_page():
    assert KINDS.keys() <= PAGES.keys()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_an_example_and_ends_with_its_source(name):
    headings = re.findall(r"<h3>(.*?)</h3>", PAGES[name])
    assert "Example" in headings
    assert headings[-1] == "Source"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_listed_and_its_links_lead_somewhere(name):
    assert f"({name}.md)" in (FOLDER / "README.md").read_text("utf-8")
    for address in re.findall(r"\]\((?!https://)([^)# ]+)", (FOLDER / f"{name}.md").read_text("utf-8")):
        assert (FOLDER / address).exists()


@pytest.mark.parametrize("name", PAGES)
def test_no_mark_is_misspelt(name):
    assert not re.findall(r"(?i)<(?:strong|em)>\W*(?:house ruling|ruling|unchecked|2nd)\W*</", PAGES[name])


@pytest.mark.parametrize(("ruling", "stated"), FIGURES)
def test_a_stated_figure_is_the_default(ruling, stated):
    tag, name = ruling.split()
    spec = fields(Rulings.find(tag))[name]
    assert stated.removeprefix("+").replace("−", "-") == worded(spec, spec.default)


def test_every_whole_number_ruling_is_stated():
    numbers = {
        f"{rulings.tag} {name}"
        for kind in Sheet.kinds()
        for rulings in kind.rulings
        for name, spec in fields(rulings).items()
        if spec.type is int
    }
    assert numbers <= {ruling for ruling, _ in FIGURES}


def test_a_changed_ruling_is_shown_beside_its_default():
    rulings = PackRulings(flank=5)
    assert changed(rulings) == ["Flanking, to hit: 5"]
    shown = with_figures(PAGES["pack"], Fight(rulings=(rulings,)))
    assert re.findall(r'(\w+)">2</b> <ins>(.*?)</ins>', shown) == [("flank", "(this fight: 5)")]
    assert with_figures(PAGES["pack"], Fight()) == PAGES["pack"]


@pytest.mark.parametrize("gm", [True, False])
def test_everyone_sees_a_change_and_only_the_gm_can_make_one(gm):
    painter = Painter(FileSystemLoader(ROOT / "templates"), print)
    html = painter.render("rulebook.page", "", [(PackRulings, changed(PackRulings(flank=5)))], gm)
    assert "Flanking, to hit: 5" in html
    assert ("<button" in html) == gm


def test_marks_links_and_raw_html(tmp_path):
    path = tmp_path / "imp.md"
    path.write_text("# Imp\n\n**House ruling:** a *(unchecked)* <i>[b](mob.md) [c](../build.md)\n")
    title, html = page(path)
    assert title == "Imp"
    assert re.findall(r"<mark.*?>(.*?)</mark>", html) == ["House ruling", "Unchecked"]
    assert json.loads(re.search(r'data-with="(.*?)"', html)[1].replace("&#34;", '"')) == ["mob"]
    assert "&lt;i&gt;" in html
    assert html.endswith("</button> c</p>\n")


def test_a_page_with_no_title_fails_the_build(tmp_path):
    (tmp_path / "imp.md").write_text("An imp.\n")
    with pytest.raises(HostError, match=r"imp\.md must begin with its title"):
        page(tmp_path / "imp.md")
