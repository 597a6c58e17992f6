from PIL import Image

from emberwire.cli import gallery, main, reference
from emberwire.server import Catalogue, Param, builtin_catalogue, recipe
from support.rooms import FLASH


@recipe(gap=Param(0.25, 0, 9, vary=(0.2, 0.3), doc="a | b"))
async def knock(fx, gap):
    """Knocks <b>twice</b>."""
    for role in ("first", "final"):
        await fx.wait(gap)
        fx.impact(fx.target, role=role, look=FLASH)


def small_catalogue():
    builtin = builtin_catalogue()
    return Catalogue(builtin.elements["fire"], builtin.recipes[reference.ELEMENT_SAMPLE], knock)


def test_the_reference_gives_ranges_and_hit_times_and_keeps_a_recipes_words_as_text():
    page = reference.reference_page(small_catalogue())
    assert "## Your own\n\n### knock\n\nKnocks \\<b\\>twice\\</b\\>. Move, fire by default." in page
    assert "| gap | 0.25 | 0 to 9 | 0.2 to 0.3 | a \\| b |" in page
    assert "At 6 m: **hits** 0.25 (first, power 1), 0.53 (final, power 1); end 0.53." in page


def test_the_command_writes_both_pages_and_a_picture_for_each_recipe_and_element(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(gallery, "load_catalogue", small_catalogue)
    for _ in range(2):
        assert main(["gallery", "-o", str(tmp_path / "docs")]) == 0
    pictures = sorted((tmp_path / "docs" / "gallery").iterdir())
    assert [path.stem for path in pictures] == ["element-fire", "knock", reference.ELEMENT_SAMPLE]
    assert Image.open(pictures[2]).convert("L").getextrema()[1] > 150
    assert "![knock](gallery/knock.jpg)" in (tmp_path / "docs" / "gallery.md").read_text()
    assert "reference.md" in capsys.readouterr().out


def test_a_page_that_someone_wrote_is_not_replaced(tmp_path, capsys):
    (tmp_path / "reference.md").write_text("mine")
    assert main(["gallery", "-o", str(tmp_path)]) == 1
    assert "would be lost" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("reference.md", "mine")]
