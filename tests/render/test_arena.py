"""A room's arena on the stage."""

import numpy as np
import pytest
from trimesh.visual import ColorVisuals

from emberwire.client.render import Camera, arena
from emberwire.protocol.layers import Card, Decal, Light
from emberwire.protocol.live import LiveSet
from emberwire.protocol.recording import Recording, Tape
from emberwire.protocol.records import ARENA
from emberwire.server import Look
from support.models import BLUE, GREEN, RED, YELLOW, banner, block, glb, saved, where
from support.pictures import SAME, SIZE, Show, psnr, showing
from support.recordings import recorded

FRONT = Camera((0, 1, 12), (0, 1, 0), 20)
ABOVE = Camera((0, 6, 6), (0, 0, 0))


def box(size, middle, color=RED):
    return block(size, color).apply_translation(middle)


WALL, FLOOR = glb(box((2, 2, 0.2), (0, 1, 0))), glb(box((40, 1, 40), (0, -0.5, 0)))


@pytest.fixture
def studio(shared_studio):
    shared_studio.reset().renderer.transparent = False
    yield shared_studio
    shared_studio.renderer.unload_models()


def set_in(model, *layers, source=(0, 0, 0), prepare=lambda room: None, **placement):
    """A late joiner's live set, with `layers` at `source`."""
    show = Show(*[showing("subject", Look(*layers))] if layers else ())
    show.room.set_arena(model, **placement)
    prepare(show.room)
    if layers:
        show.room.play("subject", source=source)
    return show.run(0).joined()


def at(picture, point, camera=FRONT):
    x, y = camera.project(point, SIZE)
    return picture[int(y), int(x)]


def test_it_has_its_own_size_and_axes_at_its_origin_and_scale(studio):
    live = set_in(glb(box((1, 2, 0.01), (1, 1, 0))), origin=(-3, 0.5, 0), scale=0.75)
    rows, columns = where(studio.draw(live, 0, FRONT), RED).nonzero()
    corners = [*FRONT.project((-2.625, 2, 0), SIZE), *FRONT.project((-1.875, 0.5, 0), SIZE)]
    assert [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1] == pytest.approx(corners, abs=1.5)
    assert studio.renderer.pipelines_after_prewarm == 0


def test_it_is_the_same_100_km_away_and_as_the_camera_travels(studio):
    def seen(x, z):
        live, camera = set_in(glb(banner()), origin=(x, 0, z)), Camera((x + 3, 2, z + 6), (x, 1, z))
        studio.draw(live, 0, Camera((x + 90, 2, z), (x, 1, z)))
        return studio.draw(live, 0, camera)

    near = seen(0.123, 0.456)
    assert where(near, RED).sum() > 300
    assert psnr(near, seen(100_000.123, -99_999.544)) > SAME


def test_it_shows_its_textures_and_vertex_colours_beside_a_viewers_own_model(studio, tmp_path):
    post = box((0.5, 2, 0.5), (-2, 1, 0))
    post.visual = ColorVisuals(post, vertex_colors=np.tile(GREEN, (8, 1)))
    live = set_in(
        glb([banner(), post]), prepare=lambda room: room.anchor("hero", (2.5, 0.9, 0), actor="mage", facing=-1.57)
    )
    studio.draw(live, 0, FRONT)
    studio.renderer.load_model(saved(banner([[BLUE]]), tmp_path / "hero.glb"))
    picture = studio.draw(live, 0, FRONT)
    for color, x, y in ((RED, -0.5, 1.5), (YELLOW, 0.5, 0.5), (GREEN, -2, 1), (BLUE, 2.5, 1)):
        assert at(where(picture, color), (x, y, 0))


def test_an_emissive_colour_shines_unless_it_needs_a_map(studio):
    def green(**material):
        model = glb(banner([[RED]]), lambda tree: tree["materials"][0].update(emissiveFactor=[0, 1, 0], **material))
        return at(studio.draw(set_in(model), 0, FRONT), (0, 1, 0))[1]

    assert green() > 200 > 30 > green(emissiveTexture={"index": 0})


def test_the_sky_lights_it(studio):
    def lit(preset):
        live = set_in(FLOOR, prepare=lambda room: room.play("sky", preset=preset))
        return int(at(studio.draw(live, 5, ABOVE), (0, 0, 0), ABOVE)[0])

    assert lit("day") > lit("night") + 40


@pytest.mark.parametrize("depth", [0, 3])
@pytest.mark.parametrize(
    "prepare", [lambda room: None, lambda room: room.play("sky"), lambda room: room.set_ground([[0, 0], [0, 0.1]])]
)
def test_the_built_in_floor_makes_way_and_goes_on_around_it(studio, depth, prepare):
    sheet = glb(banner([[RED]]).apply_transform([(3, 0, 0, 0), (0, 0, 1, 0), (0, -3, 0, 3), (0, 0, 0, 1)]))
    camera = Camera((0, 9 - depth, 4), (0, -depth, 0), 60)
    picture = studio.draw(set_in(sheet, prepare=prepare, origin=(0, -depth, 0)), 5, camera)
    assert where(picture, RED)[60:120, 130:190].all()
    outside = picture[:, :60, :3].astype(int)
    assert np.abs(np.diff(outside, axis=1)).max() > 5  # The flagstones' joints.


def test_an_actor_casts_its_shadow_on_it(studio):
    live = set_in(FLOOR, prepare=lambda room: room.anchor("hero", (0, 0.9, 0), actor="knight"))
    with_actor, without = (studio.draw(each, 0, ABOVE) for each in (live, set_in(FLOOR)))
    shaded = where(with_actor, RED) & (with_actor[..., 0] < 0.85 * without[..., 0])
    assert shaded.sum() > 60
    assert (at(with_actor, (0.8, 0, 0.8), ABOVE) == at(without, (0.8, 0, 0.8), ABOVE)).all()


def test_it_takes_lights_and_floor_marks(studio):
    plain, lit, scorched = (
        int(at(studio.draw(set_in(FLOOR, *layers, source=(0, 1, 0)), 0.5, ABOVE), (0, 0, 0), ABOVE)[0])
        for layers in ((), [Light(size=6, glow=20, held=True)], [Decal("scorch", size=2, opacity=1, glow=0, held=True)])
    )
    assert lit - 15 > plain > scorched + 15


@pytest.mark.parametrize("prepare", [lambda room: None, lambda room: room.play("sky")])
def test_a_transparent_picture_leaves_it_out_but_it_still_hides_effects(studio, prepare):
    studio.renderer.transparent = True
    glow = Card("glow", size=0.4, held=True)
    before, behind = (studio.draw(set_in(WALL, glow, source=(0, 1, z), prepare=prepare), 0.5, FRONT) for z in (2, -2))
    assert before.max() > 100
    assert not behind.any()


def test_it_changes_and_goes_in_mid_stream_and_then_costs_no_draw(studio):
    show = Show()
    for time, model in ((1, WALL), (2, glb(box((2, 2, 1), (0, 1, 0), GREEN))), (3, None)):
        show.run(time).room.set_arena(model)
    live, seen = show.run(4).recorded(), []
    for time in (0.5, 1.5, 2.5, 3.5):
        picture = studio.draw(live, time, FRONT)
        seen.append((picture, studio.renderer.draw_calls))
    (before, red, green, after), draws = zip(*seen, strict=True)
    assert at(where(red, RED) & where(green, GREEN), (0, 1, 0))
    assert (before == after).all()
    assert [count - draws[0] for count in draws] == [0, 1, 1, 0]


def test_a_replay_has_it_from_the_one_file_and_seeks_read_each_model_once(studio, tmp_path, monkeypatch):
    colors, read, read_arena = (BLUE, YELLOW), [], arena.read_arena
    paths = [saved(box((3, 3, 3), (0, 1, 0), color), tmp_path / f"{color}.glb") for color in colors]
    recorded(tmp_path / "match.ember", 20, lambda room, tick: tick in (0, 300) and room.set_arena(paths[tick > 0]))
    for path in paths:
        path.unlink()
    monkeypatch.setattr(arena, "read_arena", lambda data: read.append(data) or read_arena(data))
    for seconds in (19, 1, 15, 8):
        with Recording(tmp_path / "match.ember") as recording:
            live = Tape(recording, recording.first + seconds).live
        assert at(where(studio.draw(live, seconds, FRONT), colors[seconds > 10]), (0, 1, 0))
    assert len(read) == 2


def streamed(model, scale=1):
    """As a server that checks nothing might send it."""
    live = LiveSet()
    live.define({0: model})
    live.apply({ARENA: ARENA.pack(0, 0, 0, 0, 0, scale)})
    return live


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda tree: tree["accessors"][0].update(count=10**12), "triangles"),
        (lambda tree: tree["bufferViews"][0].update(byteOffset=10**6), "damaged"),
        (lambda tree: tree["nodes"][-1].update(scale=[1, 1e300, 1]), "not finite"),
        (lambda tree: tree.update(images=[{"uri": __file__}]), "needs the file"),
    ],
)
def test_one_that_cannot_be_shown_is_logged_once_and_left_out(studio, caplog, edit, reason):
    bare, model = studio.draw(LiveSet(), 0, FRONT), glb(banner(), edit)
    studio.draw(set_in(WALL), 0, FRONT)
    for _ in range(2):
        assert (studio.draw(streamed(model), 0, FRONT) == bare).all()
    (message,) = caplog.messages
    assert reason in message


def test_a_stream_cannot_name_a_viewers_file_or_an_impossible_scale(studio, tmp_path):
    bare = studio.draw(LiveSet(), 0, FRONT)
    for live in (streamed(str(saved(banner(), tmp_path / "private.glb"))), streamed(WALL, np.nan)):
        assert (studio.draw(live, 0, FRONT) == bare).all()
