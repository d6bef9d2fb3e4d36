"""The made-up effects that are timed, each brought to a steady state through the public API."""

from typing import Any

from motefx.engine import Effect, World

STEP = 1 / 60
WARM_UP_STEPS = 240
STORM = [
    {"type": "noise", "strength": 200, "size": 80},
    {"type": "drag", "strength": 0.5},
    {"type": "collide", "zone": {"type": "rect", "y": 150, "width": 4000}, "bounce": 0.5},
]


def effect(*layers: dict[str, Any], **settings: Any) -> Effect:
    return Effect.from_dict({"format": "motefx", "version": 1, "emitters": layers} | settings)


def fountain(count: int, blend: str = "add", variant: int = 0, storm: bool = False) -> Effect:
    """Holds about `count` particles. Each `variant` has its own speed, gravity and color."""
    stops = [{"t": 0, "color": f"#ffff{variant:02x}"}, {"t": 1, "color": "#ff0000"}]
    layer = {
        "name": "drops",
        "max_particles": count * 3 // 2,
        "counters": [{"type": "rate", "per_second": count / 2}],
        "lifetime": [1, 3],
        "speed": [100 + variant, 200 + variant],
        "angle": [-120, -60],
        "spin": [-57, 57],
        "look": {
            "blend": blend,
            "scale": {"start": 1, "end": 0},
            "alpha": {"start": 1, "end": 0},
            "color": {"stops": stops},
        },
        "behaviors": [{"type": "gravity", "y": 200 + variant}, *(STORM if storm else [])],
    }
    return effect(layer, name=f"fountain {variant}", duration=4)


def steady(effects: list[Effect], **options: Any) -> World:
    """Copies start on different steps, as in a game, so that no step is an easy one."""
    world = World(**options)
    for step in range(60):
        for index in range(step, len(effects), 60):
            world.play(effects[index], x=index * 3)
        world.update(STEP)
    for _ in range(WARM_UP_STEPS):
        world.update(STEP)
    return world


def one_shot() -> Effect:
    layers = [
        {
            "name": name,
            "counters": [{"type": "burst", "count": count}],
            "lifetime": [life / 2, life],
            "speed": [40, 300],
            "angle": [0, 360],
            "look": {"blend": blend, "scale": {"start": [0.5, 1], "end": 2}, "fade_out": 0.5},
            "behaviors": [{"type": "drag", "strength": 2}],
        }
        for name, count, life, blend in [
            ("smoke", 8, 1.0, "normal"),
            ("debris", 6, 0.8, "normal"),
            ("fire", 10, 0.5, "add"),
            ("sparks", 15, 0.6, "add"),
            ("flash", 1, 0.1, "add"),
        ]
    ]
    return effect(*layers, duration=0.1, loop=False)
