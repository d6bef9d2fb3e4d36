"""What is compared with what, and each target, by the tables of docs/performance.md."""

from .rows import AHEAD, NO_TARGET, NO_WORSE, Case, Row, Target, faster, within
from .sides import current, love, released
from .workloads import STEP

ABOUT_AS_FAST = within(1.25)
A_FEW_FRAMES = within(5)
STYLIZED = """
toon_explosion toon_smoke toon_fire hit_spark slime_splat waterfall blood_hit thinning_shockwave
dash_trail sword_trail lightning_bolt laser_beam disintegrate teleport coins_to_hud spell
"""


def _with_release(work: str, *rows: Row, turns: int = 7, **arguments: object) -> Case:
    sides = {"motefx": current(work, **arguments), "released": released(work, **arguments)}
    return Case(sides, list(rows), turns)


def _scene(scene: str) -> dict[str, Case]:
    name = f"The {scene}"
    return {
        scene: _with_release(
            "scenes.with_pygame",
            Row(name + ", {live} particles: `update` and `batches()`", "simulate", faster(20)),
            Row(f"{name}: drawing with pygame", "draw", faster(10)),
            scene=scene,
        ),
        f"{scene}-opengl": _with_release(
            "scenes.with_opengl",
            Row(f"{name}: CPU time to submit it to OpenGL", "submit", faster(5)),
            scene=scene,
        ),
        f"{scene}-opengl-noop": _with_release(
            "scenes.with_opengl",
            Row(f"{name}: the same, with `GALLIUM_NOOP`", "submit", faster(5)),
            scene=scene,
            draws=False,
        ),
        f"{scene}-start": _with_release(
            "scenes.starting",
            Row(f"{name}: starting, with its prewarms", "start", faster(20)),
            scene=scene,
        ),
    }


def _with_love(*rows: Row, **arguments: int) -> Case:
    sides = {"motefx": current("pools.fountains", **arguments), "LÖVE": love(**arguments)}
    return Case(sides, list(rows), turns=21)


def _in_love(work: str, **arguments: int) -> Case:
    sides = {
        name: current("love_host.frames", is_motefx=name == "motefx", **arguments)
        for name in ("motefx", "LÖVE")
    }
    return Case(sides, [Row(work, "frame", NO_WORSE, "LÖVE")], turns=5)


def _in_godot(work: str, **arguments: int) -> Case:
    sides = {
        name: current("godot_host.frames", is_motefx=name == "motefx", **arguments)
        for name in ("motefx", "`CPUParticles2D`")
    }
    return Case(sides, [Row(work, "frame", AHEAD, "`CPUParticles2D`")], turns=5)


def _in_browser(work: str, **arguments: int) -> Case:
    rows = [
        Row(f"{work}, in PixiJS", "inPixi", AHEAD, "`@pixi/particle-emitter`", "pixiEmitter"),
        Row(f"{work}, in Phaser", "inPhaser", AHEAD, "Phaser's emitter", "phaserEmitter"),
    ]
    return Case({"motefx": current("web_host.fountains", **arguments)}, rows, turns=3)


def _pool(work: str, **arguments: object) -> Case:
    return _with_release("pools.fountains", Row(work, "frame", NO_WORSE), **arguments)


def _in_python(work: str, row: Row, **arguments: object) -> Case:
    ours = current(work, engine="python", **arguments)
    return Case({"motefx": ours, "released": released(work, **arguments)}, [row])


def _python_pool(work: str, **arguments: object) -> Case:
    row = Row(f"The Python engine: {work}", "frame", ABOUT_AS_FAST)
    return _in_python("pools.fountains", row, **arguments)


def _hunt(hunters: int, prey: int, steering: bool = False) -> Case:
    work = f"{hunters:,} hunters, {prey:,} prey{', chasing and fleeing' * steering}: `update`"
    row = Row(work, "update", NO_WORSE)
    return _with_release("hunting.steps", row, hunters=hunters, prey=prey, steering=steering)


def _sprites() -> dict[str, Case]:
    looks = {
        "shrinking": {},
        "steady": {"scale": 1},
        "stars": {"sprite": {"shape": "star", "size": 16}},
    }
    return {
        f"sprites-{name}-{blend}": _with_release(
            "pools.small_sprites",
            Row(f"Drawing 5,000 sprites with pygame: {name}, {blend}", "draw", NO_WORSE),
            blend=blend,
            **look,
        )
        for name, look in looks.items()
        for blend in ("add", "normal")
    }


def _control(work: str, **figures: str) -> Case:
    rows = [
        Row(words, figure, A_FEW_FRAMES, beside, theirs)
        for figure, words in figures.items()
        for beside, theirs in (("a plain frame", "plain"), ("one with drawing", "drawn"))
    ]
    return Case({"motefx": current(work)}, rows)


def _beside_smaller(
    work: str, words: str, beside: str, target: Target, ours: dict, theirs: dict
) -> Case:
    sides = {"motefx": current(work, **ours), beside: current(work, **theirs)}
    return Case(sides, [Row(words, "frame", target, beside)], turns=15)


def _torches(view: str, speed: float) -> Case:
    words = f"1,000 torches with 7 in a {view} view"
    ours, theirs = {"count": 1000, "speed": speed}, {"count": 7, "speed": None}
    return _beside_smaller("directing.torches", words, "7 alone", within(2), ours, theirs)


def _beside_fire(name: str) -> Case:
    row = Row(
        f"`{name}`, whose longest frame takes {{peak}} ms", "frame", NO_WORSE, "`fire`", "fire"
    )
    return Case({"motefx": current("looks.beside_fire", name=name)}, [row], turns=5)


TABLES: dict[str, dict[str, Case]] = {
    "scenes": _scene("level") | _scene("arena"),
    "love": {
        "fountain-1k": _with_love(
            Row("Fountain of 1,000", "frame", AHEAD, "LÖVE", "update"), count=1000
        ),
        "fountain-10k": _with_love(
            Row("Fountain of 10,000", "frame", faster(2), "LÖVE", "update"), count=10_000
        ),
        "mixed": _with_love(
            Row("50 different emitters of 100: `update` alone", "update", AHEAD, "LÖVE"),
            Row("50 different emitters of 100", "frame", within(2), "LÖVE", "update"),
            count=100,
            variants=50,
        ),
        "mixed-twice": _with_love(
            Row("Two copies of each of those", "frame", NO_TARGET, "LÖVE", "update"),
            count=100,
            variants=50,
            copies=2,
        ),
    },
    "love-host": {
        "love-host-mixed": _in_love("50 different emitters of 100", count=100, variants=50),
        "love-host-100k": _in_love("Fountain of 100,000", count=100_000),
    },
    "godot": {
        "godot-mixed": _in_godot("50 different emitters of 100", count=100, variants=50),
        "godot-100k": _in_godot("Fountain of 100,000", count=100_000),
    },
    "web": {
        "web-mixed": _in_browser("50 different emitters of 100", count=100, variants=50),
        "web-100k": _in_browser("Fountain of 100,000", count=100_000),
        "web-level": Case(
            {
                "motefx": current("web_host.level_in_webassembly"),
                "native": current("web_host.level_in_native_code"),
            },
            [Row("The level in WebAssembly, {live} particles", "frame", within(3), "native")],
        ),
    },
    "pools": {
        "fountain-100k": _pool("Fountain of 100,000", count=100_000),
        "fountain-normal": _pool("The same, normal blend", count=100_000, blend="normal"),
        "fountain-between": _pool("The same, between steps", count=100_000, dt=STEP * 1.001),
        "fountain-storm": _pool(
            "The same, with noise, drag and a floor", count=100_000, storm=True
        ),
        "fountain-1m": _pool("Fountain of 1,000,000", count=1_000_000),
        "memory": _with_release(
            "pools.memory",
            Row("Its peak memory, for each particle", "bytes", NO_WORSE),
            turns=1,
            count=1_000_000,
        ),
        "crowd": _pool("The crowd: 500 copies of 100", count=100, copies=500),
        "one-shots": _with_release(
            "pools.one_shots", Row("20 one-shots a frame, {live} particles", "frame", NO_WORSE)
        ),
        "hunting": _hunt(200, 20_000),
        "hunting-steering": _hunt(200, 20_000, steering=True),
        "hunting-200k": _hunt(2000, 200_000),
        **_sprites(),
    },
    "control": {
        "pausing": _control(
            "control.pausing", pause="Pausing 1,000 copies", resume="Resuming them"
        ),
        "recoloring": _control("control.recoloring", recolor="A new `color` on {live} particles"),
    },
    "directing": {
        "tiles": _beside_smaller(
            "directing.tiles",
            "{live} particles among 1,000×1,000 tiles",
            "10×10",
            within(1.5),
            {"side": 1000},
            {"side": 10},
        ),
        "zones": _beside_smaller(
            "directing.zones",
            "{live} particles among 10,000 zones",
            "10",
            NO_TARGET,
            {"count": 10_000},
            {"count": 10},
        ),
        "torches-still": _torches("still", 0),
        "torches-scrolling": _torches("scrolling", 300),
        "parameters": Case(
            {"motefx": current("directing.setting")},
            [
                Row(
                    "Setting the rain's `wind` in each frame",
                    "set",
                    NO_TARGET,
                    "a plain frame",
                    "plain",
                )
            ],
        ),
    },
    "looks": {name: _beside_fire(name) for name in STYLIZED.split()},
    "python": {
        "python-level": _in_python(
            "scenes.simulating",
            Row("The Python engine: the level", "simulate", NO_TARGET),
            scene="level",
        ),
        "python-100k": _python_pool("fountain of 100,000", count=100_000),
        "python-1m": _python_pool("fountain of 1,000,000", count=1_000_000),
        "python-crowd": _python_pool("the crowd", count=100, copies=500),
    },
}
