"""Each control, beside Python's of the same name. These need no picture."""

import json
import re

import host_cases
import pytest
import web

from motefx.editor.packs.writing import pack_bytes
from motefx.engine import Effect, Tiles, World
from motefx.engine.zones import Rect

BOLT = {
    "format": "motefx",
    "version": 1,
    "parameters": [{"name": "power", "default": 0.5}, {"name": "flame", "default": "#ff8000"}],
    "markers": [{"name": "whoosh", "time": 0.1}],
    "emitters": [
        {
            "name": "trail",
            "counters": [{"type": "rate", "per_second": 200}],
            "speed": [20, 80],
            "angle": [-40, 10],
            "inherit_velocity": 0.5,
            "stops_on": "hit",
            "behaviors": [{"type": "seek"}],
            "bindings": [
                {"parameter": "power", "field": "speed", "start": 0.5, "end": 2},
                {"parameter": "flame", "field": "color"},
            ],
        },
        {
            "name": "éclats",
            "counters": [{"type": "burst", "count": 20}],
            "starts_on": "hit",
            "speed": [100, 300],
            "angle": [0, 360],
            "behaviors": [
                {"type": "collide", "zone": {"type": "level"}, "bounce": 0.4},
                {"type": "report", "on": "collision", "name": "clink"},
            ],
        },
    ],
}
ROWS = ["", ". 0", "########"]
BOX = [{"x": x, "y": y} for x, y in [(0, 60), (200, 60), (200, 100), (0, 100)]]


def _dig(copy, world):
    world.level = Tiles(ROWS, size=32, x=5)
    world.level[2, 3] = False
    copy.trigger("hit")


CONTROLS = {
    "copy.moveTo(150, 10)": lambda copy, world: copy.move_to(150, 10),
    "copy.x = 150; copy.y = 10": lambda copy, world: copy.move_to(150, 10),
    "copy.moveTo(9, 9, {teleport: true})": lambda copy, world: copy.move_to(9, 9, teleport=True),
    "copy.moveTo(9, 9, {velocity: {x: 5, y: 70}})": lambda copy, world: copy.move_to(
        9, 9, velocity=(5, 70)
    ),
    "copy.stop()": lambda copy, world: copy.stop(),
    "copy.stop().emit()": lambda copy, world: copy.stop().emit(),
    "copy.restart()": lambda copy, world: copy.restart(),
    "copy.clear()": lambda copy, world: copy.clear(),
    "copy.pause()": lambda copy, world: copy.pause(),
    "copy.pause(); world.skip(1); copy.resume()": lambda copy, world: (
        (copy.pause(), world.skip(1), copy.resume())
    ),
    "copy.burst(7)": lambda copy, world: copy.burst(7),
    "copy.burst(7, {emitter: 'éclats', x: 3, y: 4})": lambda copy, world: copy.burst(
        7, emitter="éclats", x=3, y=4
    ),
    "copy.set('power', 1)": lambda copy, world: copy.set("power", 1),
    "copy.trigger('hit')": lambda copy, world: copy.trigger("hit"),
    "copy.target = {x: 300, y: 0}": lambda copy, world: setattr(copy, "target", (300, 0)),
    "copy.target = {x: 300, y: 0}; copy.target = null": lambda copy, world: None,
    "copy.rotation = 40": lambda copy, world: setattr(copy, "rotation", 40),
    "copy.scale = 2": lambda copy, world: setattr(copy, "scale", 2),
    "copy.speed = 0.5": lambda copy, world: setattr(copy, "speed", 0.5),
    "copy.flip(true, false)": lambda copy, world: copy.flip(True, False),
    "world.quality = 0.25": lambda copy, world: setattr(world, "quality", 0.25),
    "world.clear()": lambda copy, world: world.clear(),
    f"world.level = new motefx.Tiles({ROWS}, {{size: 32, x: 5}}).set(3, 2, false);"
    " copy.trigger('hit')": _dig,
}
START = """const effect = await motefx.loadEffect("bolt.mfx");
    const copy = world.play(effect, {x: 100, y: 40, seed: 3}); world.skip(0.25);"""


@pytest.fixture(scope="module", autouse=True)
def packs(project):
    bolt = Effect.from_dict(BOLT)
    changed = Effect.from_dict(BOLT | {"parameters": [*BOLT["parameters"], {"name": "new"}]})
    (project / "bolt.mfx").write_bytes(pack_bytes({"bolt": bolt}))
    (project / "both.mfx").write_bytes(pack_bytes({"other": bolt, "bolt": changed}))


@pytest.fixture
def in_page(open_stage):
    return open_stage("plain")


def played(act):
    world = World()
    copy = world.play(Effect.from_dict(BOLT), 100, 40, seed=3)
    world.skip(0.25)
    act(copy, world)
    world.skip(0.5)
    return world, copy


@pytest.mark.parametrize("control", CONTROLS)
def test_a_control_does_what_pythons_does(in_page, control):
    found = in_page(
        f"""{START} {control}; world.skip(0.5);
        return {{
            positions: effect.emitters.map((name) => [...copy.positions(name)]),
            state: [world.count, copy.count, copy.isEmitting, copy.finished, copy.isPaused],
            bounds: copy.bounds && Object.values(copy.bounds),
            events: world.events.map((each) => [each.name, each.emitter, each.copy === copy,
                [each.time, each.x, each.y, each.velocity.x, each.velocity.y, each.normal.y]]),
        }};"""
    )
    world, copy = played(CONTROLS[control])
    wanted = [copy.particles(each["name"]).position.ravel().tolist() for each in BOLT["emitters"]]
    assert found["positions"] == wanted
    state = [world.count, copy.count, copy.is_emitting, copy.finished, copy.is_paused]
    assert found["state"] == state
    assert found["bounds"] == (copy.bounds and pytest.approx(copy.bounds))
    assert found["events"] == [
        [e.name, e.emitter, True, pytest.approx([e.time, e.x, e.y, *e.velocity, e.normal[1]])]
        for e in world.events
    ]


def test_polygons_are_a_level(in_page):
    code = """world.level = new motefx.Polygons([box]); copy.trigger("hit"); world.skip(0.5);
        return world.events.length;"""
    level = [Rect(x=100, y=80, width=200, height=40)]
    world, _ = played(lambda copy, world: (setattr(world, "level", level), copy.trigger("hit")))
    assert in_page(START + code, box=BOX) == len(world.events) > 0


def test_plays_options_and_colors_reach_the_picture(in_page):
    code = """stage.addView(world);
        const picture = (options) => {
            world.clear(); world.play(effect, {x: 200, y: 200, seed: 1, ...options});
            world.skip(0.5); return stage.picture();
        };
        return [{}, {parameters: {flame: "#0f0"}}, {parameters: {flame: 0x00ff00}},
            {parameters: {flame: [1, 1, 1]}, tint: "#00ff00ff"}, {emit: false}].map(picture);"""
    orange, *greens, empty = in_page(START + code)
    assert len(set(greens)) == 1 and len({orange, greens[0], empty}) == 3


def test_listeners_hear_each_event_once_and_may_use_the_world(in_page):
    code = """const heard = [];
        const forget = world.on("event", ({name}) => heard.push(name));
        world.on("finished", (each) => { heard.push(each === copy); world.play(effect).end(); });
        copy.restart(); world.skip(0.25); copy.stop(); world.skip(5); world.skip(1);
        heard.push(world.copies.length);
        forget(); copy.emit(); heard.push(world.copies.length); world.skip(0.25);
        copy.stop(); world.skip(5);
        return heard;"""
    assert in_page(START + code) == ["whoosh", True, 0, 1, True]


def test_a_reloaded_pack_keeps_the_particles(in_page):
    code = """const before = [...copy.positions("trail")];
        world.replace(effect, await motefx.loadPack("both.mfx"));
        return [before, [...copy.set("new", 1).positions("trail")], copy.effect.parameters];"""
    before, after, parameters = in_page(START + code)
    assert before == after and before
    assert [(each["name"], each["default"]) for each in parameters[:2]] == [
        ("power", 0.5),
        ("flame", "#ff8000"),
    ]


MISTAKES = {
    "copy.set('powr', 1)": 'no parameter "powr". It has: power, flame',
    "copy.trigger('hat')": 'no trigger "hat". It has: hit',
    "copy.positions('x')": 'no emitter "x". It has: trail, éclats',
    "copy.burst(1, {emitter: 'x'})": 'no emitter "x"',
    "copy.burst(1.5)": "whole number",
    "copy.set('power', '#fff')": '"power" must be a finite number',
    "copy.set('flame', 'red')": '"red" is not a color',
    "copy.moveTo(NaN, 0)": "finite",
    "copy.scale = Infinity": "scale must be",
    "world.quality = 2": "from 0 to 1",
    "world.skip(1e9)": "600 seconds",
    "world.update()": "seconds",
    "world.play(effect, {seed: -1})": "seed must be a whole number",
    "world.play(motefx.loadEffect('bolt.mfx'))": "await loadEffect",
    "new motefx.Tiles(['#'], {size: 0})": "size above 0",
    "new motefx.Tiles(['#'], {size: 1}).set(1, 0, true)": "from 0 to 0",
    "new motefx.Polygons([[{x: 0, y: 0}]])": "3 corners",
    "await motefx.loadEffect('both.mfx')": "Name one of: other, bolt",
    "await motefx.loadEffect('missing.mfx')": "Cannot load missing.mfx: the server answered 404",
    "world.destroy(); world.destroy(); copy.count": "destroyed",
    "world.destroy(); world.update(1)": "destroyed",
    "world.destroy(); copy.trigger('hit')": "destroyed",
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_an_error_that_names_it(in_page, mistake):
    message = in_page(f"{START} try {{ {mistake} }} catch (error) {{ return error.message; }}")
    assert MISTAKES[mistake] in message


def test_bad_packs_are_refused(in_page):
    code = "return motefx.loadEffect(new Uint8Array(data)).catch((error) => error.message);"
    for data, words in host_cases.bad_packs().values():
        assert words in in_page(code, data=list(data))


def in_node(project, code, before=""):
    start = f'{before} const motefx = await import("motefx"), world = await motefx.createWorld();'
    options = "--expose-gc", "--input-type=module", "--eval"
    return json.loads(web.run("node", *options, start + code, cwd=project))


def test_it_runs_in_node_from_a_path_a_url_or_bytes(project):
    code = f"""import fs from "node:fs"; import url from "node:url";
        const bytes = fs.readFileSync("fire.mfx"), results = [];
        const buffer = new Uint8Array(bytes).buffer;
        for (const source of ["fire.mfx", url.pathToFileURL("fire.mfx"), bytes, buffer]) {{
            const copy = world.play(await motefx.loadEffect(source), {{x: 200, y: 200, seed: 3}});
            for (const [x, y] of {json.dumps(host_cases.case("fire").moves)}) {{
                copy.moveTo(x, y); world.skip(1 / 60);
            }}
            results.push(copy.effect.emitters.map((each) => [each, [...copy.positions(each)]]));
        }}
        console.log(JSON.stringify(results));"""
    for positions in in_node(project, code):
        host_cases.assert_same_positions("fire", dict(positions))


def test_what_the_game_drops_is_freed_and_what_still_plays_is_not(project):
    code = """const collect = () => new Promise((done) => { gc(); setTimeout(done, 1); });
        world.play(await motefx.loadEffect("fire.mfx"));
        const sizes = [];
        for (let round = 0; round < 60; round++) {
            await (async () => {
                const other = await motefx.createWorld(), big = await motefx.loadEffect("rain.mfx");
                other.level = new motefx.Tiles(Array(300).fill("#".repeat(300)), {size: 8});
                for (let k = 0; k < 10; k++) other.play(big), world.play(big).end();
                world.skip(11);
            })();
            await collect(); await collect();
            sizes.push(memory.buffer.byteLength);
        }
        console.log(JSON.stringify([sizes, world.count, world.copies[0].effect.name]));"""
    spy = """let memory; const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...given) => {
            const made = await instantiate(...given);
            if (made.instance?.exports.mfx_web_host) memory = made.instance.exports.memory;
            return made;
        };"""
    sizes, count, name = in_node(project, code, before=spy)
    assert sizes[-1] <= sizes[14] * 1.2 and count > 0 and name == "fire"


def test_the_allocator_merges_what_is_released_and_never_overlaps(project):
    code = """import zlib from "node:zlib"; import text from "./node_modules/motefx/wasm.js";
        const wasm = zlib.inflateSync(Buffer.from(text, "base64"));
        const { instance } = await WebAssembly.instantiate(wasm);
        const { memory, mfx_web_allocate: allocate, mfx_web_release: release } = instance.exports;
        let state = 1, spoiled = 0, held = 0, most = 0;
        const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
        const blocks = [], bytesOf = ([at, size]) => new Uint8Array(memory.buffer, at, size);
        const drop = () => {
            const [block] = blocks.splice(below(blocks.length), 1);
            spoiled += bytesOf(block).some((byte) => byte !== block[2]) || block[0] % 16 > 0;
            release(block[0]); held -= block[1];
        };
        const first = allocate(1); release(first);
        for (let k = 0; k < 20000; k++) {
            const size = below(2 ** below(16)), block = [allocate(size), size, below(256)];
            bytesOf(block).fill(block[2]); blocks.push(block); most = Math.max(most, held += size);
            while (blocks.length > below(4000)) drop();
        }
        while (blocks.length) drop();
        const size = memory.buffer.byteLength, isOneBlock = allocate(size - first - 16) === first;
        const refused = [2 ** 31 - 70000, 2 ** 31, 2 ** 32 - 1].map((each) => allocate(each));
        const exported = Object.keys(instance.exports), overhead = (size - first) / most;
        console.log(JSON.stringify([spoiled, isOneBlock, overhead, refused, exported]));"""
    spoiled, is_one_block, overhead, refused, exported = in_node(project, code)
    assert (spoiled, is_one_block, refused) == (0, True, [0, 0, 0])
    assert overhead < 1.25  # the heap, beside the most that was held at once
    header = (web.ROOT / "player/core/include/motefx.h").read_text("utf-8")
    own = {"memory", "mfx_web_host", "mfx_web_allocate", "mfx_web_release"}
    assert set(exported) == own | set(re.findall(r"\b(mfx_\w+)\(", header))
