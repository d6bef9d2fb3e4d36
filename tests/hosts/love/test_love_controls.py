"""Each control does in LÖVE what it does in Python, and a wrong call is a clear error."""

import numpy as np
import pytest
from effects import burst, effect_of, rate

from motefx.engine import Tiles, World
from motefx.engine.zones import Polygon

SPRAY = {"speed": [50, 150], "angle": [0, 120], "lifetime": [0.6, 0.9]}
BOLT = effect_of(
    SPRAY
    | {
        "counters": rate(200),
        "stops_on": "hit",
        "inherit_velocity": 0.5,
        "bindings": [
            {"parameter": "power", "field": "speed", "start": 0.5, "end": 2},
            {"parameter": "flame", "field": "color"},
        ],
        "behaviors": [
            {"type": "seek"},
            {"type": "collide", "zone": {"type": "level"}, "bounce": 0.4},
            {"type": "report", "on": "collision", "name": "clink"},
        ],
    },
    SPRAY | {"counters": burst(20), "starts_on": "hit"},
    parameters=[{"name": "power", "default": 0.5}, {"name": "flame", "default": "#ffffff"}],
    markers=[{"name": "whoosh", "time": 0.3}],
)
PLAY = """
    local pack = motefx.load("bolt.mfx")
    local copy = world:play(pack, {x = 100, y = 20, seed = 3})
    world:skip(0.2)
"""
FLOOR = [(0, 64), (400, 64), (400, 96), (0, 96)]


def tiles_with_a_gap(copy, world):
    world.level = Tiles(["", "", "###.#####"], size=32, x=4, y=2)


CONTROLS = {
    "copy:moveTo(160, 30)": lambda copy, world: copy.move_to(160, 30),
    "copy:setPosition(160, 30)": lambda copy, world: copy.move_to(160, 30, teleport=True),
    "copy:setVelocity(90, 0)": lambda copy, world: copy.move_to(100, 20, velocity=(90, 0)),
    "copy:setRotation(math.pi / 2)": lambda copy, world: setattr(copy, "rotation", 90),
    "copy:setScale(2)": lambda copy, world: setattr(copy, "scale", 2),
    "copy:setSpeed(0.5)": lambda copy, world: setattr(copy, "speed", 0.5),
    "copy:setFlip(true, false)": lambda copy, world: copy.flip(x=True),
    "copy:stop()": lambda copy, world: copy.stop(),
    "copy:stop():start()": lambda copy, world: copy.stop().emit(),
    "copy:pause()": lambda copy, world: copy.pause(),
    "copy:pause() world:skip(1) copy:resume()": lambda copy, world: (
        copy.pause(),
        world.skip(1),
        copy.resume(),
    ),
    "copy:clear()": lambda copy, world: copy.clear(),
    "copy:restart()": lambda copy, world: copy.restart(),
    "copy:burst(7)": lambda copy, world: copy.burst(7),
    "copy:burst(7, 'b', 5, 6)": lambda copy, world: copy.burst(7, emitter="b", x=5, y=6),
    "copy:set('power', 1)": lambda copy, world: copy.set("power", 1),
    "copy:trigger('hit')": lambda copy, world: copy.trigger("hit"),
    "copy:setTarget(0, 0)": lambda copy, world: setattr(copy, "target", (0, 0)),
    "copy:setTarget(0, 0):setTarget()": lambda copy, world: None,
    "world:setQuality(0.25)": lambda copy, world: setattr(world, "quality", 0.25),
    "world:setLevel(motefx.newTiles({'', '', '█##.#####'}, 32, 4, 2))": tiles_with_a_gap,
    """local tiles = motefx.newTiles({{}, {0, false}, {1, 1, 1, 1, true, 1, 1, 1, 1}}, 32, 4, 2)
    world:setLevel(tiles) tiles:set(4, 3, false)""": tiles_with_a_gap,
    "world:setLevel(motefx.newPolygons({{0, 64, 400, 64, 400, 96, 0, 96}}))": lambda copy, world: (
        setattr(world, "level", [Polygon(points=FLOOR)])
    ),
    "world:setLevel(motefx.newTiles({'', '', '######'}, 32)) world:setLevel()": lambda *_: None,
}


@pytest.fixture
def game(game):
    game.add("bolt", bolt=BOLT)
    return game


def assert_same_particles(found, copy, label=""):
    for name, numbers in zip("ab", found, strict=True):
        ours = np.array(numbers, np.float32).reshape(-1, 2)
        np.testing.assert_array_equal(ours, copy.particles(name).position, label)


def test_each_control_gives_the_particles_and_events_that_python_has(game):
    trials = "".join(
        f"""do local world = motefx.newWorld() {PLAY} {code}
          collectgarbage()
          world:skip(0.4)
          for _, event in ipairs(world:getEvents()) do event.copy = event.copy == copy end
          table.insert(found, {{
            {{copy:getPositions("a"), copy:getPositions("b")}}, world:getEvents(),
            {{copy:getBounds()}},
            {{world:getCount(), copy:getCount(), copy:isEmitting(), world:getTime()}}}})
        end """
        for code in CONTROLS
    )
    kinds = set()
    results = game.run(f"local found = {{}} {trials} return found")
    for (code, control), found in zip(CONTROLS.items(), results, strict=True):
        world = World()
        copy = world.play(BOLT, 100, 20, seed=3)
        world.skip(0.2)
        control(copy, world)
        world.skip(0.4)
        positions, events, bounds, state = found
        assert_same_particles(positions, copy, code)
        assert bounds == pytest.approx(copy.bounds, abs=1e-3), code
        assert state == pytest.approx([world.count, copy.count, copy.is_emitting, world.time]), code
        for ours, theirs in zip(events, world.events, strict=True):
            kinds.add(ours["type"])
            assert ours["copy"] and (ours["name"], ours["emitter"]) == (theirs.name, theirs.emitter)
            keys = "time", "x", "y", "velocityX", "velocityY", "normalX", "normalY"
            wanted = theirs.time, theirs.x, theirs.y, *theirs.velocity, *theirs.normal
            assert [ours[key] for key in keys] == pytest.approx(wanted, abs=1e-3), code
    assert kinds == {"marker", "report"}


def test_play_takes_the_controls_as_options(game):
    found = game.run("""
        local pack = motefx.load("bolt.mfx")
        assert(world:play(pack, {start = false}):isFinished())
        local copy = world:play(pack, {x = 5, y = 6, seed = 0, rotation = math.pi, scale = 2,
          speed = 1.5, flipY = true, parameters = {power = 1}, target = {300, 0}})
        for _ = 1, 20 do world:update(1 / 60) end
        return {copy:getPositions("a"), copy:getPositions("b")}""")
    world = World()
    placement = {"rotation": 180, "scale": 2, "speed": 1.5, "flip_y": True, "target": (300, 0)}
    copy = world.play(BOLT, 5, 6, seed=0, parameters={"power": 1}, **placement)
    for _ in range(20):
        world.update(1 / 60)
    assert copy.count
    assert_same_particles(found, copy)


def test_a_copy_finishes_once_and_can_be_revived(game):
    assert (
        game.run(f"""{PLAY}
        local function finishes()
          world:skip(2)
          local events = world:getEvents()
          return #events > 0 and events[#events].type == "finished" and events[#events].copy == copy
        end
        copy:trigger("hit")
        local found = {{finishes(), copy:isFinished(), not finishes()}}
        collectgarbage()
        table.insert(found, not copy:burst(3, "a"):isFinished() and finishes())
        table.insert(found, copy:start():finish():isFinished() and not finishes())
        copy:restart() world:skip(0.1) world:clear()
        table.insert(found, world:getCount() == 0 and not finishes())
        return found""")
        == [True] * 6
    )


def test_a_reloaded_pack_changes_the_copies_of_every_world(game):
    layer = BOLT.to_dict()["emitters"][0] | {"stops_on": "land", "speed": 0}
    edited = effect_of(layer, parameters=BOLT.to_dict()["parameters"][::-1])
    game.add("edited", bolt=edited)
    found = game.run(f"""{PLAY}
        local other, effect = motefx.newWorld(), pack:getEffect("bolt")
        local twin, before = other:play(effect), copy:getPositions("a")
        local found = {{same = pack:reload()}}
        love.filesystem.write("bolt.mfx", "half a file")
        found.problem = errorOf(pack.reload, pack)
        copy:set("power", 1)
        love.filesystem.write("bolt.mfx", love.filesystem.read("edited.mfx"))
        found.changed = pack:reload()
        collectgarbage()
        found.positions = {{before, copy:getPositions("a")}}
        found.old = errorOf(copy.trigger, copy, "hit")
        found.stopped = not twin:trigger("land"):isEmitting()
        copy:set("flame", 1, 0, 0)
        other:play(effect):trigger("land")
        snap("reloaded", function() world:draw() end)
        return found""")
    assert not found["same"] and found["changed"] and found["stopped"]
    assert "not a motefx pack" in found["problem"] and "It has: land" in found["old"]
    assert found["positions"][0] == found["positions"][1] != []
    assert game.picture("reloaded").max((0, 1)).tolist() == [255, 32, 48, 255]


MISTAKES = {
    "copy:set('pwer', 1)": "bolt has no parameter 'pwer'. It has: power, flame",
    "copy:trigger('hti')": "bolt has no trigger 'hti'. It has: hit",
    "copy:burst(1, 'c')": "bolt has no emitter 'c'. It has: a, b",
    "copy:getPositions()": "no emitter 'nil'",
    "copy:burst(1.5)": "count must be a whole number",
    "copy:set('power', '1')": "power must be a number, not string",
    "copy:set('flame', 1)": "flame takes a color",
    "copy:moveTo(0 / 0, 0)": "moveTo: ",
    "copy:setTarget(1)": "y must be a number",
    "world:update()": "dt must be a number",
    "world:skip(601)": "from 0 to 600",
    "world:setQuality(2)": "setQuality: ",
    "world:setLevel({})": "newTiles",
    "world:play('bolt.mfx')": "motefx.load",
    "world:play(pack, 1, 2)": "options are a table",
    "world:play(pack, {sead = 1})": "play has no option 'sead'. It has: x, y, seed",
    "world:play(pack, {seed = -1})": "seed must be a whole number",
    "world:play(pack, {parameters = {pwer = 1}})": "no parameter 'pwer'",
    "world:play(motefx.load('two.mfx'))": "choose one with getEffect: first, second",
    "pack:getEffect('blot')": "bolt.mfx has no effect 'blot'. It has: bolt",
    "motefx.load()": "a file's name or a Data",
    "motefx.newTiles({'#'}, 0)": "newTiles: ",
    "motefx.newTiles({'#'}, 8):set(2, 1, true)": "column must be a whole number from 1 to 1",
    "motefx.newPolygons({{0, 0, 1, 1}})": "polygon 1 must list",
}


def test_a_mistake_is_an_error_that_names_it_and_changes_nothing(game):
    game.add("two", first=BOLT, second=BOLT)
    calls = ", ".join(f"errorOf(function() {code} end)" for code in MISTAKES)
    errors, count = game.run(f"""{PLAY}
        local errors = {{{calls}}}
        world:skip(0.2)
        return {{errors, world:getCount()}}""")
    for (code, words), error in zip(MISTAKES.items(), errors, strict=True):
        assert error and words in error, code
    assert count == pytest.approx(80, abs=1)


def test_nothing_is_freed_while_it_is_in_use_and_all_is_freed_after(game):
    found = game.run("""
        local seen = setmetatable({}, {__mode = "v"})
        local function collect() for _ = 1, 4 do collectgarbage() end end
        local function playOne(into)
          seen.pack = motefx.load(love.filesystem.newFileData("bolt.mfx"))
          seen.copy = into:play(seen.pack, {x = 200, y = 200})
          return seen.copy
        end
        playOne(world)
        collect()
        world:skip(0.5)
        snap("kept", function() world:draw() end)
        seen.copy:stop()
        world:skip(2) world:skip(0) collect() world:skip(0)
        local found = {isForgotten = next(seen) == nil}

        local orphan = playOne(motefx.newWorld())
        world:getCount() collect()
        found.orphan = orphan:burst(5, "a"):getCount()
        orphan = nil
        world:getCount() collect()
        found.isWorldCollected = next(seen) == nil

        local copy = playOne(world)
        world:release() world:release()
        found.errors = {errorOf(copy.stop, copy), errorOf(world.draw, world)}
        return found""")
    assert game.picture("kept")[..., 0].max() > 200
    errors = ["motefx: this world has been released"] * 2
    assert found == {"isForgotten": True, "orphan": 5, "isWorldCollected": True, "errors": errors}
