"""The package in Chromium: plain, in PixiJS, and in Phaser 3 and 4."""

import base64

import host_cases
import numpy as np
import pytest
from host_cases import BACKGROUND, PLACE, SEED, SIZE

from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

PLAY = f"""
const play = async (name, options) => world.play(
    await motefx.loadEffect(`${{name}}.mfx`),
    {{x: {PLACE[0]}, y: {PLACE[1]}, seed: {SEED}, ...options}});
"""
RED, GREEN = [255, 0, 0], [0, 255, 0]
EMPTY = list(bytes.fromhex(BACKGROUND[1:]))


def pixels(text):
    return np.frombuffer(base64.b64decode(text), np.uint8).reshape(*SIZE, 4)[::-1, :, :3]


def covered(picture):
    return (picture != EMPTY).any(2)


def difference(ours, wanted):
    either = covered(ours) | covered(wanted)
    assert either.sum() > 500
    return abs(ours.astype(int) - wanted)[either].mean()


@pytest.fixture(scope="module")
def render():
    with open_renderer() as renderer:

        def render(name, camera):
            world = World()
            world.play(load(host_cases.EFFECTS[name]), *PLACE, seed=SEED)
            world.skip(0.5)
            return renderer.render(world.batches(), SIZE, camera, BACKGROUND)[..., :3]

        yield render


@pytest.mark.parametrize("name", host_cases.EFFECTS)
def test_every_preset_has_pythons_positions_and_picture(on_stage, name):
    code = """const copy = await play(name);
        for (const [x, y] of moves) { copy.moveTo(x, y); world.skip(1 / 60); }
        stage.addView(world);
        const positions = copy.effect.emitters.map((each) => [each, [...copy.positions(each)]]);
        return [Object.fromEntries(positions), stage.picture()];"""
    positions, picture = on_stage(PLAY + code, name=name, moves=host_cases.case(name).moves)
    host_cases.assert_same_positions(name, positions)
    host_cases.assert_same_picture(name, pixels(picture))


@pytest.mark.parametrize("name", ["campfire", "waterfall", "fixture_stylized"])
@pytest.mark.parametrize(
    "camera",
    [Camera(-40, 30), Camera.centered(SIZE, *PLACE, 2), Camera.centered(SIZE, *PLACE, 1.5, 30)],
)
def test_the_hosts_camera_shows_what_ours_does(on_stage, render, name, camera):
    code = """await play(name); world.skip(0.5);
        stage.addView(world); stage.look(camera); return stage.picture();"""
    picture = pixels(on_stage(PLAY + code, name=name, camera=vars(camera)))
    assert difference(picture, render(name, camera)) <= 3


def test_layers_go_between_the_games_sprites_which_are_unharmed(on_stage):
    code = """await play("fixture_looks", {layer: 0}); await play("fixture_stylized", {layer: 0});
        await play("toon_fire", {layer: 1});
        world.skip(0.5);
        stage.addSquare(0, 0, 400, 0xff0000); stage.addView(world, 0);
        const behind = stage.picture();
        stage.addSquare(100, 100, 200, 0x00ff00);
        const hidden = stage.picture();
        stage.addView(world, 1);
        return [behind, hidden, stage.picture()];"""
    behind, hidden, in_front = map(pixels, on_stage(PLAY + code))
    middle = np.s_[100:300, 100:300]
    assert (behind[middle] != RED).any(2).sum() > 1000 and (behind[0, 0] == RED).all()
    wanted = behind.copy()
    wanted[middle] = GREEN
    np.testing.assert_array_equal(hidden, wanted)
    assert (in_front[middle] != GREEN).any(2).sum() > 1000


def test_it_draws_again_after_the_context_was_lost(on_stage):
    code = """await play("waterfall"); world.skip(0.5); stage.addView(world);
        const before = stage.picture(), { canvas } = stage.gl;
        const losing = stage.gl.getExtension("WEBGL_lose_context");
        const after = (type, act) => new Promise((resolve) => {
            canvas.addEventListener(type, () => setTimeout(resolve), { once: true });
            act();
        });
        await after("webglcontextlost", () => losing.loseContext());
        stage.render();
        await after("webglcontextrestored", () => losing.restoreContext());
        return [before, stage.picture()];"""
    before, after = map(pixels, on_stage(PLAY + code))
    assert covered(before).sum() > 1000
    np.testing.assert_array_equal(after, before)


def test_a_replaced_pack_is_drawn_with_its_own_pictures(on_stage):
    code = """const copy = await play("fire"); stage.addView(world); stage.render();
        world.replace(copy.effect, await motefx.loadEffect("toon_fire.mfx"));
        copy.restart(); world.skip(0.5);
        const replaced = stage.picture();
        world.clear(); await play("toon_fire"); world.skip(0.5);
        return [replaced, stage.picture()];"""
    assert difference(*map(pixels, on_stage(PLAY + code))) == 0


def test_a_games_own_context_keeps_its_state(open_stage):
    code = """const { WebGLRenderer } = await import("motefx/webgl");
        const gl = new OffscreenCanvas(400, 400).getContext("webgl2", {antialias: false});
        gl.bindVertexArray(gl.createVertexArray());
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
        for (const unit of [0, 3, 1]) {
            gl.activeTexture(gl.TEXTURE0 + unit); gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        }
        for (const each of [gl.DEPTH_TEST, gl.CULL_FACE, gl.SCISSOR_TEST]) gl.enable(each);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        gl.clearColor(32 / 255, 32 / 255, 48 / 255, 1); gl.clear(gl.COLOR_BUFFER_BIT);
        const state = () => names.map((name) => gl.getParameter(gl[name]))
            .map((value) => ArrayBuffer.isView(value) ? value.join() : value);
        const before = state();
        await play("waterfall"); world.skip(0.5);
        new WebGLRenderer(gl).draw(world);
        const drawn = new Uint8Array(4 * 400 * 400), after = state();
        gl.readPixels(0, 0, 400, 400, gl.RGBA, gl.UNSIGNED_BYTE, drawn);
        stage.addView(world);
        const changed = names.filter((_, k) => after[k] !== before[k]);
        return [changed, drawn.toBase64(), stage.picture()];"""
    names = """VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING ELEMENT_ARRAY_BUFFER_BINDING ACTIVE_TEXTURE
        TEXTURE_BINDING_2D CURRENT_PROGRAM FRAMEBUFFER_BINDING VIEWPORT BLEND DEPTH_TEST CULL_FACE
        SCISSOR_TEST STENCIL_TEST COLOR_CLEAR_VALUE UNPACK_FLIP_Y_WEBGL"""
    changed, *pictures = open_stage("plain")(PLAY + code, names=names.split())
    assert changed == []
    assert difference(*map(pixels, pictures)) == 0


@pytest.mark.parametrize("engine", ["pixi", "phaser", "phaser3"])
def test_a_view_has_its_engines_place_alpha_and_visibility(open_stage, engine):
    code = """await play("toon_fire"); world.skip(0.5);
        const view = stage.addView(world), pictures = [stage.picture()];
        view.x = 50; view.alpha = 0.5; pictures.push(stage.picture());
        view.visible = false; pictures.push(stage.picture());
        view.visible = true; world.destroy(); pictures.push(stage.picture());
        return pictures;"""
    whole, faded, *empty = map(pixels, open_stage(engine)(PLAY + code))
    solid = np.roll((whole[..., 0] > 200), 50, 1)
    # Each particle is faded alone, so those that overlap are more than half there.
    assert solid.sum() > 1000 and (faded[solid, 0] > 100).all()
    assert faded[solid, 0].mean() < whole[whole[..., 0] > 200, 0].mean() - 10
    assert not any(covered(each).any() for each in empty)


def test_pixis_masks_filters_and_render_groups_apply(open_stage):
    code = """const { AlphaFilter, Graphics } = await import("pixi.js");
        await play("waterfall"); world.skip(0.5);
        const view = stage.addView(world), pictures = [stage.picture()];
        view.parent.filters = [new AlphaFilter()]; pictures.push(stage.picture());
        view.parent.filters = []; view.parent.isRenderGroup = true;
        view.parent.x = 20; view.x = -20;
        view.mask = new Graphics().rect(0, 0, 400, 200).fill(); pictures.push(stage.picture());
        return pictures;"""
    whole, filtered, masked = map(pixels, open_stage("pixi")(PLAY + code))
    assert difference(filtered, whole) <= 3
    assert covered(whole[200:]).any() and not covered(masked[200:]).any()
    assert difference(masked[:200], whole[:200]) < 0.5


@pytest.mark.parametrize("engine", ["phaser", "phaser3"])
def test_phaser_updates_a_world_once_a_frame_while_its_scene_runs(open_stage, engine):
    code = """const { MoteFXView } = await import("motefx/phaser"), { scene } = stage;
        for (const layer of [0, 1]) scene.add.existing(new MoteFXView(scene, world, { layer }));
        stage.render(); stage.render(100);
        const running = world.time;
        scene.sys.pause(); stage.render(100); scene.sys.resume();
        return [running, world.time];"""
    assert open_stage(engine)(code) == pytest.approx([0.1, 0.1])


@pytest.mark.parametrize("engine", ["phaser", "phaser3"])
def test_a_phaser_cameras_viewport_and_filters_apply(open_stage, engine):
    code = """await play("waterfall"); world.skip(0.5); stage.addView(world);
        const camera = stage.scene.cameras.main, pictures = [stage.picture()];
        camera.setViewport(50, 20, 300, 200); pictures.push(stage.picture());
        const filters = camera.postFX ?? camera.filters.internal;
        filters.addColorMatrix(); pictures.push(stage.picture());
        filters.clear(); camera.setViewport(0, 0, 400, 400);
        return pictures;"""
    whole, *pictures = map(pixels, open_stage(engine)(PLAY + code))
    wanted = np.full_like(whole, EMPTY)
    wanted[20:220, 50:350] = whole[:200, :300]
    assert all(difference(each, wanted) <= 3 for each in pictures)


@pytest.mark.parametrize("engine", ["phaser", "phaser3"])
def test_phaser_with_webgl_1_is_told_the_line_that_it_needs(open_stage, engine):
    code = """const Phaser = await import("phaser"), { MoteFXView } = await import("motefx/phaser");
        return new Promise((resolve) => new Phaser.Game({audio: {noAudio: true}, scene: {create() {
            try { new MoteFXView(this, world); resolve(""); }
            catch (error) { resolve(error.message); }
            this.game.destroy(true);
        }}}));"""
    assert "canvas: webgl2Canvas()" in open_stage(engine)(code)
