"""`world:draw` behaves as LÖVE's own drawing does."""

import numpy as np
import pytest
from effects import burst, effect_of
from host_cases import BACKGROUND, EFFECTS, SIZE

from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

CLEAR = [32, 32, 48]
MERGED = """
    world:play(motefx.load("merged.mfx"), {x = 200, y = 200, seed = 3})
    world:skip(0.2)
"""


def square(**look):
    look = {"sprite": {"shape": "pixel", "size": 40}} | look
    return effect_of({"counters": burst(1), "lifetime": 9, "speed": 0, "look": look})


@pytest.fixture
def game(game):
    game.add("merged", merged=load(EFFECTS["slime_splat"]))
    return game


def covered(pixels):
    return (pixels[..., :3] != CLEAR).any(2)


def difference(first, second):
    either = covered(first) | covered(second)
    assert either.sum() > 300
    return abs(first - second)[either][:, :3].mean()


@pytest.mark.parametrize("name", ["campfire", "slime_splat", "pixel_trail", "fixture_stylized"])
def test_the_transform_is_the_camera(game, name):
    effect, world = load(EFFECTS[name]), World()
    game.add("seen", seen=effect)
    game.run("""
        local copy = world:play(motefx.load("seen.mfx"), {x = 5060, y = 40, seed = 3})
        copy:moveTo(5080, 40)
        world:skip(0.25)
        snap("seen", function()
          love.graphics.scale(2.5)
          love.graphics.rotate(math.rad(-20))
          love.graphics.translate(-5030, 60)
          world:draw()
        end)""")
    world.play(effect, 5060, 40, seed=3).move_to(5080, 40)
    world.skip(0.25)
    camera = Camera(5030, -60, zoom=2.5, rotation=20)
    wanted = open_renderer().render(world.batches(), SIZE, camera, BACKGROUND)
    assert difference(game.picture("seen"), wanted) <= 3


def test_each_blend_takes_the_current_color(game):
    blends = "normal", "add", "multiply", "screen"
    game.add("squares", **{blend: square(blend=blend, color="#ffcc66") for blend in blends})
    game.run("""
        local pack = motefx.load("squares.mfx")
        for k, name in ipairs({"normal", "add", "multiply", "screen"}) do
          world:play(pack:getEffect(name), {x = 80 * k, y = 50, tint = {0.5, 1, 1}})
        end
        world:skip(0.1)
        snap("blends", function()
          love.graphics.clear(0.4, 0.4, 0.4, 1)
          love.graphics.setColor(1, 0.5, 1, 0.5)
          world:draw()
        end)""")
    under, over = 0.4, np.array([0.5, 0.4, 0.4]) * 0.5
    wanted = over + under / 2, over + under, under * (over + 0.5), over + under * (1 - over)
    found = game.picture("blends")[50, 80::80]
    np.testing.assert_allclose(found[:, :3], 255 * np.array(wanted), atol=2)
    assert found[:, 3].min() >= 254


def test_layers_are_drawn_among_the_games_own_sprites(game):
    game.add("square", square=square())
    game.run("""
        local pack = motefx.load("square.mfx")
        world:play(pack, {x = 130, y = 100, layer = 1, tint = {0, 0, 1}})
        world:play(pack, {x = 100, y = 100, layer = -1, tint = {1, 0, 0}})
        world:skip(0.1)
        snap("all", function() world:draw() end)
        snap("between", function()
          world:draw(-1)
          love.graphics.rectangle("fill", 100, 0, 30, 400)
          world:draw(1)
        end)""")
    red, white, blue = [255, 0, 0], [255] * 3, [0, 0, 255]
    assert game.picture("all")[100, [90, 105, 115], :3].tolist() == [red, red, blue]
    assert game.picture("between")[100, [90, 105, 115], :3].tolist() == [red, white, blue]


def test_the_scissor_and_stencil_clip_a_merged_layer(game):
    game.run(f"""{MERGED}
        snap("whole", function() world:draw() end)
        snap("scissor", function() love.graphics.setScissor(200, 0, 200, 400) world:draw() end)
        snap("stencil", function()
          love.graphics.stencil(function() love.graphics.rectangle("fill", 200, 0, 200, 400) end)
          love.graphics.setStencilTest("equal", 1)
          world:draw()
        end)
        snap("nothing", function() love.graphics.scale(0) world:draw() end)""")
    whole = game.picture("whole")
    assert covered(whole[:, :200]).any() and covered(whole[:, 200:]).any()
    assert not covered(game.picture("nothing")).any()
    for name in "scissor", "stencil":
        assert not covered(game.picture(name)[:, :200]).any()
        assert difference(game.picture(name)[:, 200:], whole[:, 200:]) < 0.5


def test_the_games_graphics_state_is_ignored_where_it_should_be_and_restored(game):
    before, after = game.run(f"""{MERGED}
        local g = love.graphics
        local function state()
          return {{tostring(g.getShader()), {{g.getBlendMode()}}, {{g.getColor()}},
            {{g.getScissor()}}, {{g.transformPoint(3, 4)}}, g.getStackDepth(), g.getMeshCullMode(),
            tostring(g.getCanvas())}}
        end
        local states = {{}}
        snap("plain", function() world:draw() end)
        snap("busy", function()
          g.setShader(g.newShader("vec4 effect(vec4 c, Image i, vec2 t, vec2 p) {{return c;}}"))
          g.setBlendMode("subtract")
          g.setMeshCullMode("back")
          g.setScissor(1, 1, 399, 399)
          states[1] = state()
          world:draw()
          states[2] = state()
        end)
        return states""")
    assert before == after
    assert difference(game.picture("plain"), game.picture("busy")) < 0.5


def test_a_dense_screen_gets_sharp_merged_layers(game):
    game.run(f"""{MERGED}
        snap("dense", function() world:draw() end, {{dpiscale = 2}})
        snap("zoomed", function()
          love.graphics.scale(2) love.graphics.translate(-100, -100) world:draw()
        end)""")
    dense, zoomed = game.picture("dense")[200:600, 200:600], game.picture("zoomed")
    assert difference(dense, zoomed) < 0.5


def test_a_gamma_correct_game_sees_the_same_solid_colors(game):
    game.add("square", square=square(color="#c08040"))
    script = f"""{MERGED}
        world:play(motefx.load("square.mfx"), {{x = 30, y = 30}})
        world:skip(0)
        snap(love.graphics.isGammaCorrect() and "linear" or "plain", function() world:draw() end)"""
    game.run(script)
    game.run(script, settings="t.gammacorrect = true")
    plain, linear = game.picture("plain"), game.picture("linear")
    assert linear[30, 30, :3] == pytest.approx([192, 128, 64], abs=2)
    assert np.median(abs(plain - linear).max(2)[covered(plain)]) <= 2


def test_it_draws_to_the_window_after_a_change_of_mode(game):
    game.run(f"""{MERGED}
        snap("canvas", function() world:draw() end)
        love.window.setMode(400, 400, {{depth = 16}})
        love.graphics.clear(32 / 255, 32 / 255, 48 / 255, 1)
        world:draw()
        love.graphics.captureScreenshot(function(image) image:encode("png", "window.png") end)
        love.graphics.present()""")
    assert difference(game.picture("canvas"), game.picture("window")) <= 1
