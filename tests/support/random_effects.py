"""Seeded random effects, drawn from what the schema declares, so that new parts are covered."""

import random
from functools import cache
from pathlib import Path

from plugins import only_built_in_parts

from motefx.engine import Behavior, Counter, Effect, EffectError, Zone
from motefx.engine.effects.bindings import bindable_fields
from motefx.engine.effects.emitter import Emitter
from motefx.engine.model.colors import Between, Channels, Gradient, Palette
from motefx.engine.model.describe import describe
from motefx.engine.model.directing import Binding, Marker, Target
from motefx.engine.model.easing import EASINGS
from motefx.engine.model.fields import Slider
from motefx.engine.model.traversal import rewrite
from motefx.engine.model.values import Curve, Ramp

with only_built_in_parts():
    BUILT_IN = {family: list(family.types.values()) for family in (Behavior, Counter, Zone)}
IMAGE = (Path(__file__).parents[1] / "compatibility" / "version_1" / "tile.png").as_posix()
LAYERS = "abc"
TRIGGERS = ["hit", "launch", "stop"]
PARAMETERS = [{"name": "power", "default": 0.7, "max": 2}, {"name": "flame", "default": "#80ffc0"}]
_FRACTION = Slider(0, 1, limits=(0, 1))


class Dice(random.Random):
    """Draws models. A number keeps to its slider, or with odds of `extreme` goes to a limit."""

    def __init__(self, seed, extreme=0.0):
        super().__init__(seed)
        self.extreme = extreme
        self._other_layers = [""]
        self._depth = 0

    def effect(self, *parts):
        """Three small layers. The first has these behaviors and counters among its own."""
        return self._valid(
            lambda: Effect(
                format="motefx",
                version=1,
                seed=self.randrange(100),
                duration=self.number(Slider(0.1, 0.6, limits=(0.001, 3600))),
                loop=self.random() < 0.7,
                prewarm=self.choice([0, 0, 0.04]),
                parameters=PARAMETERS,
                markers=[self.model(Marker) for _ in range(self.randrange(3))],
                target=self.choice([None, self.model(Target)]),
                emitters=[self.layer(name, parts if name == "a" else ()) for name in LAYERS],
            )
        )

    def layer(self, name, parts=()):
        """Its times are short, so that a test of under a second sees births, deaths and cycles."""
        self._other_layers = [other for other in LAYERS if other != name]
        counters = [part for part in parts if isinstance(part, Counter)]
        counters += [self.part(Counter) for _ in range(self.randrange(3))]
        if name == "a" or self.random() < 0.5:
            counters.append({"type": "rate", "per_second": self.uniform(30, 200)})
        behaviors = [part for part in parts if isinstance(part, Behavior)]
        behaviors += [self.part(Behavior) for _ in range(self.randrange(4))]
        if name != LAYERS[-1] and self.random() < 0.4:
            child = self.choice(LAYERS[LAYERS.index(name) + 1 :])
            parent = self.model(Behavior.types["sub_emitter"], emitter=child)
            behaviors.append(parent.changed(count=self.randrange(1, 4)))
        if self.random() < 0.3:
            behaviors.append(self.model(Behavior.types["health"]))
        self.shuffle(behaviors)
        return self.model(
            Emitter,
            name=name,
            counters=counters,
            behaviors=behaviors,
            bindings=[self.binding(behaviors) for _ in range(self.choice([0, 0, 1, 4]))],
            **({"starts_on": ""} if name == "a" else {}),
            max_particles=self.choice([5, 40, 120, 300]),
            lifetime=self.choice([None, 0.25, *[self.range(Slider(0.05, 0.8, "", (1e-4, 9)))] * 4]),
            speed=self.range(Slider(-100, 600)),
            angle=self.choice([(0, 360), self.range(Slider(-180, 180))]),
        )

    def binding(self, behaviors):
        field = self.choice(list(bindable_fields(behaviors)))
        return self.model(Binding, parameter="flame" if field == "color" else "power", field=field)

    def part(self, family):
        return self.model(self.choice(BUILT_IN[family]))

    def model(self, model, slider=None, **given):
        """`slider` is for the fields that have none of their own, as in a curve."""

        def fields():
            return {
                name: self.field(spec, slider)
                for name, spec in describe(model).items()
                if name not in given and (spec.required or self.random() < self._odds(spec))
            }

        self._depth += 1
        try:
            return self._valid(lambda: model(**fields(), **given))
        finally:
            self._depth -= 1

    def _odds(self, spec):
        """Of setting a field, instead of leaving it at its default."""
        if spec.name == "enabled":
            return 0.06
        if spec.kind == "layer":
            return 0.95
        if spec.kind == "part" and self._depth > 3:
            return 0
        return 0.3 if spec.rare else 0.75

    def field(self, spec, slider=None):
        if spec.optional and self.random() < 0.15:
            return None
        if spec.many:
            return [self._one(spec, slider) for _ in range(self.randint(1, 3))]
        return self._one(spec, slider)

    def _one(self, spec, slider):
        slider = spec.slider or slider
        match spec.kind:
            case "switch":
                return self.random() < 0.5
            case "choice":
                return self.choice(spec.choices)
            case "integer":
                return round(self.number(slider))
            case "number" | "range" | "value":
                return getattr(self, spec.kind)(slider)
            case "color" | "shade" | "paint" | "easing":
                return getattr(self, spec.kind)()
            case "size":
                return self.choice([self.number(slider), (self.number(slider), 8)])
            case "pivot":
                return self.number(slider), self.number(slider)
            case "model":
                return self.model(spec.model, slider)
            case "part":
                return self.part(spec.model)
            case "layer":
                return self.choice(self._other_layers)
            case "text":
                return self.choice(["this", "that"])
            case "trigger":
                return self.choice(["", "", *TRIGGERS])
            case "image":
                return IMAGE
            case "points":
                place = Slider(-200, 200)
                return [[self.number(place), self.number(place)] for _ in range(self.randint(2, 7))]
        raise NotImplementedError(f"no way to draw {spec.name}, which is of the kind {spec.kind}")

    def number(self, slider):
        if self.random() < self.extreme:
            return self.choice([*slider.limits, min(max(0, slider.limits[0]), slider.limits[1])])
        low, high = _near_at_hand(slider)
        # Whole numbers and ends often, since artists choose them and they make exact ties.
        number = self.choices([self.uniform(low, high), low, high], [18, 1, 1])[0]
        return min(max(round(number, self.choice([0, 1, 2, 6, 6])), low), high)

    def range(self, slider):
        ends = self.number(slider), self.number(slider)
        return self.choice([ends[0], tuple(sorted(ends))])

    def value(self, slider):
        form = self.choice([None, None, Ramp, Curve])
        return self.model(form, slider) if form else self.range(slider)

    def color(self):
        return f"#{self.getrandbits(24):06x}{self.choice(['', '', '80'])}"

    def shade(self):
        return self.color() if self.random() < 0.4 else self.model(Gradient)

    def paint(self):
        match self.randrange(5):
            case 0:
                return Between(between=(self.shade(), self.shade()))
            case 1:
                return self.model(self.choice([Palette, Channels]))
        return self.shade()

    def easing(self, form=None):
        def names():
            return self.sample(sorted(EASINGS), 2)

        def point():
            return [self.number(_FRACTION), self.uniform(-0.5, 1.5)]

        forms = {
            "name": lambda: names()[0],
            "bezier": lambda: {"bezier": point() + point()},
            "steps": lambda: {"steps": self.randint(1, 9)},
            "mix": lambda: {"mix": names(), "rate": self.random()},
            "crossfade": lambda: {"crossfade": names()},
            "points": lambda: {"points": sorted(point() for _ in range(3))},
        }
        return forms[form or self.choice([*forms, *["name"] * 4])]()

    def _valid(self, make):
        """Draws again while fields disagree, as in a hole that is larger than its disc."""
        for _ in range(200):
            try:
                return make()
            except (EffectError, ValueError) as error:
                refusal = error
        raise refusal


@cache
def _near_at_hand(slider):
    """A slider's range, with times and offsets cut down to what a short run reaches."""
    if slider.unit == "s":
        return slider.low, min(slider.high, max(0.3, slider.low))
    if slider.unit == "px" and slider.low < -100:
        return -100, 100
    return slider.low, slider.high


def with_images(effect):
    """A pack refuses a mask or a `pixels` counter that has none."""
    return rewrite(effect, lambda spec, value: IMAGE if spec.kind == "image" else value)
