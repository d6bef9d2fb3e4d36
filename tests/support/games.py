"""Scripts of control calls, which can be played again on either engine."""

from types import SimpleNamespace
from typing import Any, NamedTuple

from plugins import only_built_in_parts
from random_effects import LAYERS, TRIGGERS

from motefx.engine import Behavior, Counter, EffectError, Tiles, World, Zone
from motefx.engine.control.overrides import BIRTH_VALUES
from motefx.engine.control.tween import Tween
from motefx.engine.effects.emitter import Emitter
from motefx.engine.model.describe import describe
from motefx.engine.model.look import Look

with only_built_in_parts():

    class Idle(Behavior):
        """Does nothing, but is a plug-in, so that adding it moves a copy to the Python engine."""

        type: str = "idle"


class Call(NamedTuple):
    """A method of `Game` or else of the world, or with `copy`, the same for that copy."""

    name: str
    copy: int | None
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


def call(name, *arguments, copy=None, **keywords):
    return Call(name, copy, arguments, keywords)


class Game:
    """A world with every copy that was played in it."""

    def __init__(self, engine, period=None):
        self.world = World(engine=engine, period=period)
        self.copies = []
        self.outcomes = []
        """Which copies have finished and which calls were refused, in order."""
        self._requests = []
        self._leader = SimpleNamespace(x=0, y=0)

    def do(self, *calls):
        for name, number, arguments, keywords in calls:
            copies = [] if number is None else [self.copies[number % len(self.copies)]]
            try:
                if hasattr(self, name):
                    getattr(self, name)(*copies, *arguments, **keywords)
                else:
                    getattr(copies[0] if copies else self.world, name)(*arguments, **keywords)
            except EffectError as error:
                self.outcomes.append(str(error))
        return self

    def move_to_python(self):
        """Goes on with the same particles, on the Python engine."""
        self.world._groups._engine = "python"
        for copy in self.copies:
            copy.add_behavior(Idle())
        self.world.trim()  # so that no native group is left to go back to
        for copy in self.copies:
            copy.remove_behavior(Idle())
        return self

    def play(self, effect, **placement):
        number = len(self.copies)
        copy = self.world.play(effect, **placement)
        self.copies.append(copy.on_finished(lambda _: self.outcomes.append(f"{number} finished")))

    def set(self, copy, **values):
        for name, value in values.items():
            setattr(copy, name, value)

    def set_parameter(self, copy, name, value):
        copy.set(name, value)

    def set_world(self, **values):
        for name, value in values.items():
            setattr(self.world, name, value)

    def follow(self, copy, follows):
        copy.follow(self._leader if follows else None)

    def lead(self, x, y):
        self._leader.x, self._leader.y = x, y

    def animate(self, copy, **targets):
        self.world.animate(Tween(copy, targets, 0.1, "back_out", "none"))

    def request_emission(self, copy):
        self._requests.append(copy.request_emission())

    def release(self):
        if self._requests:
            self._requests.pop(0).release()


def random_placement(dice):
    choices = {
        "x": dice.uniform(-200, 200),
        "y": dice.uniform(-200, 200),
        "rotation": dice.choice([90, 180, dice.uniform(-400, 400)]),
        "scale": dice.uniform(0.3, 3),
        "speed": dice.choice([0.5, 2, dice.uniform(0.2, 3)]),
        "tint": dice.color(),
        "flip_x": True,
        "flip_y": True,
    }
    if dice.random() < dice.extreme * 5:
        choices |= {"x": 1e9, "rotation": -1e9, "scale": dice.choice([0, 1e4]), "speed": 100}
    return {name: value for name, value in choices.items() if dice.random() < 0.4}


def random_level(dice):
    rows = [[dice.random() < 0.3 for _ in range(12)] for _ in range(12)]
    shapes = [Zone.types[name] for name in ("rect", "disc", "polygon", "line")]
    zones = [dice.model(dice.choice(shapes)) for _ in range(6)]
    return dice.choice([None, Tiles(rows, dice.choice([16, 33.5]), -150, -120), zones])


def random_update(dice):
    return call("update", dice.choice([1 / 60, 1 / 60, 1 / 144, 0.017, 0.03]))


def random_control(dice, effects):
    """One of all the calls that a game can make."""
    copy, layer = dice.randrange(12), dice.choice([*LAYERS, None])
    x, y, flag = dice.uniform(-60, 60), dice.uniform(-60, 60), dice.random() < 0.5

    def settings(names):
        specs = describe(Emitter) | describe(Look)
        return {name: dice.field(specs[name]) for name in dice.sample(names, 2)}

    def on_copy(name, *arguments, **keywords):
        return call(name, *arguments, copy=copy, **keywords)

    shared = ["blend", "align", "ribbon", "stretch", "tweens", "x", "inherit_velocity", "enabled"]
    shorthands = {"rate": dice.uniform(0, 200), "gravity": (x, 4 * y), "drag": 2, "damping": 0.5}
    simple = ["pause", "resume", "resume", "stop", "emit", "emit", "clear", "restart"]
    choices = [
        lambda: call("play", dice.choice(effects), emit=x < 40, **random_placement(dice)),
        lambda: call("replace", *dice.sample(effects, 2)),
        lambda: call("skip", dice.uniform(0, 0.05)),
        lambda: call(dice.choice(["trim", "release", "reload_images"])),
        lambda: call("lead", x, y),
        lambda: call("update", 0),
        lambda: on_copy(dice.choice(simple)),
        lambda: on_copy(dice.choice(simple)),
        lambda: on_copy("request_emission"),
        lambda: on_copy("trigger", dice.choice(TRIGGERS)),
        lambda: on_copy("trigger", dice.choice(TRIGGERS)),
        lambda: on_copy("set_parameter", "power", dice.uniform(0, 2)),
        lambda: on_copy("set_parameter", "flame", dice.color()),
        lambda: on_copy("set", target=dice.choice([None, (x, y), (3 * y, x)])),
        lambda: call("set_world", quality=dice.choice([1, 0.7, 0.2])),
        lambda: call("set_world", level=random_level(dice)),
        lambda: call("set_world", view=dice.choice([None, (9 * x, 9 * y, 300, 200)])),
        lambda: on_copy("move_to", x, y, flag),
        lambda: on_copy("move_to", x, y, velocity=(5 * y, 3 * x)),
        lambda: on_copy("set", **random_placement(dice)),
        lambda: on_copy("set", speed=dice.choice([0, 1]), layer=int(flag)),
        lambda: on_copy("flip", flag, x > 0),
        lambda: on_copy("follow", flag),
        lambda: on_copy("animate", x=x, rotation=y, scale=1.5),
        lambda: on_copy("skip", dice.uniform(0, 0.05)),
        lambda: on_copy("burst", dice.randrange(20), layer),
        lambda: on_copy("burst", dice.randrange(20), layer, x=x, **settings(BIRTH_VALUES)),
        lambda: on_copy("configure", layer, **settings(BIRTH_VALUES)),
        lambda: on_copy("configure", layer, **settings(shared)),
        lambda: on_copy("configure", layer, **dict([dice.choice(list(shorthands.items()))])),
        lambda: on_copy("configure", layer, counters=[dice.part(Counter)], zone=dice.part(Zone)),
        lambda: on_copy("add_behavior", dice.part(Behavior), layer),
        lambda: on_copy("add_behavior", dice.part(Behavior), layer),
        lambda: on_copy("remove_behavior", _some_behavior(dice, effects)),
        lambda: on_copy("replace", dice.choice(effects)),
    ]
    return dice.choice(choices)()


def _some_behavior(dice, effects):
    layers = [layer for effect in effects for layer in effect.emitters]
    return dice.choice(["drag", *(each.type for layer in layers for each in layer.behaviors)])


def random_playback(dice, effect, turns=24):
    """One or two copies, which are moved about between uneven updates."""
    script = [call("play", effect, **random_placement(dice)) for _ in range(dice.randint(1, 2))]
    for _ in range(turns):
        if dice.random() < 0.2:
            place = {"x": dice.uniform(-30, 30), "rotation": dice.choice([0, dice.uniform(0, 30)])}
            script.append(call("set", copy=dice.randrange(2), **place))
        script.append(random_update(dice))
    return script


def random_game(dice, turns=24):
    effects = [dice.effect(), dice.effect()]
    script = [call("play", effects[0], **random_placement(dice)) for _ in range(dice.randint(1, 2))]
    for _ in range(turns):
        script += [random_control(dice, effects) for _ in range(dice.randrange(3))]
        script.append(random_update(dice))
    return script
