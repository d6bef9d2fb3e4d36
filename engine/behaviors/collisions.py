"""Behaviors in which particles meet a zone."""

from functools import cached_property
from typing import Annotated, Literal

import numpy as np

from ..arrays import Array, Seconds, length, pick, rotated
from ..model.fields import RARE, Fraction, Slider
from ..simulation.frame import WORLD, Frame
from ..simulation.particles import Particles
from ..zones import Rect, Zone
from ..zones.collision import Outcome, Surface, bounce_off
from .base import Behavior


class _Placed(Behavior):
    zone: Zone = Rect(y=200, width=2000, height=100)
    """The shape."""
    pinned: bool = False
    """Places the zone in the world, as a floor is, instead of moving it with the layer."""

    def _frame(self, particles: Particles) -> Frame:
        return WORLD if self.pinned else particles.frame


class _Wall(_Placed):
    point_sized: Annotated[bool, RARE] = False
    """Collides by each particle's center, ignoring its radius."""

    def _bounce(
        self, particles: Particles, dt: Seconds, surface: Surface, bounce: float, friction: float
    ) -> Outcome:
        """Bounces the particles. The outcome is in the world's coordinates."""
        frame = self._frame(particles)
        outcome = bounce_off(
            surface,
            frame.to_local(particles.previous_position),
            frame.to_local(particles.position),
            frame.local_vector(particles.velocity),
            0.0 if self.point_sized else particles.read("radius") * particles.zoom / frame.scale,
            bounce,
            friction,
            frame.local_vector(particles.previous_velocity),
            dt,
        )
        frame = frame.pick(outcome.index)
        outcome = outcome._replace(
            position=frame.to_world(outcome.position),
            velocity=frame.vector(outcome.velocity),
            point=frame.to_world(outcome.point),
            normal=frame.vector(outcome.normal) / frame.scale,
            rebound=frame.vector(outcome.rebound),
        )
        particles.position[:, outcome.index] = outcome.position
        particles.velocity[:, outcome.index] = outcome.velocity
        return outcome


class Collide(_Wall):
    """Bounces particles off a zone."""

    type: Literal["collide"] = "collide"
    bounce: Annotated[float, Slider(0, 1.5, "×", (0, 100))] = 1.0
    """The share of speed into the surface that comes back out. Above 1 gains."""
    friction: Fraction = 0.0
    """The share of speed along the surface lost at each touch, and at each step of a slide."""
    container: bool = False
    """Keeps particles inside the zone instead of outside."""
    kill: bool = False
    """Particles die where they touch, as raindrops do."""

    @cached_property
    def _surface(self) -> Surface:
        return Surface(self.zone, self.container)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        outcome = self._bounce(particles, dt, self._surface, self.bounce, self.friction)
        _report(particles, outcome, dt, outcome.struck | self.kill, self.kill)


class Confine(_Wall):
    """Keeps particles inside a zone, at the speed that they had."""

    type: Literal["confine"] = "confine"
    zone: Zone = Rect(width=320, height=240)
    """The arena."""
    random_heading: bool = False
    """At the edge, particles turn to a random inward direction instead of bouncing."""

    @cached_property
    def _surface(self) -> Surface:
        return Surface(self.zone, container=True)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        outcome = self._bounce(particles, dt, self._surface, bounce=1, friction=0)
        if self.random_heading and outcome.struck.any():
            index, turns = outcome.index[outcome.struck], particles.data("turns")
            turns[index] += 1
            angle = particles.chance[index].at(turns[index]).uniform("heading", -80, 80)
            inward = rotated(outcome.normal[:, outcome.struck], angle)
            particles.velocity[:, index] = inward * length(particles.velocity[:, index])
        _report(particles, outcome, dt, outcome.struck, fatal=False)


def _report(particles: Particles, outcome: Outcome, dt: Seconds, who: Array, fatal: bool) -> None:
    if who.any():
        index = outcome.index[who]
        ago = outcome.left[who] * pick(dt, index)
        particles.report_impact(index, outcome.point[:, who], outcome.rebound[:, who], ago, fatal)


class Kill(_Placed):
    """Ends the life of particles that enter a zone, however fast they cross it."""

    type: Literal["kill"] = "kill"

    @cached_property
    def _surface(self) -> Surface:
        return Surface(self.zone, container=False)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        frame, surface = self._frame(particles), self._surface
        start, end = frame.to_local(particles.previous_position), frame.to_local(particles.position)
        index = surface.suspects(start, end, 0.5)
        start, end = start[:, index].astype(float), end[:, index].astype(float)
        entered = self.zone.contains(end)
        entered[surface.contact(start, end, 0.0).touching] = True
        particles.dead[index[entered]] = True


class Bounds(_Placed):
    """Skips births outside a zone, such as the screen, and can end particles that leave it."""

    type: Literal["bounds"] = "bounds"
    zone: Zone = Rect(width=1280, height=720)
    """Where particles may be."""
    pinned: bool = True
    """Places the zone in the world, as a screen is, instead of moving it with the layer."""
    skip_births: bool = True
    """Particles that would be born outside are not."""
    kill: bool = False
    """Particles that go outside die."""

    def setup(self, particles: Particles) -> None:
        if self.skip_births:
            particles.dead |= self._outside(particles) & (particles.age == 0)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        if self.kill:
            particles.dead |= self._outside(particles)

    def _outside(self, particles: Particles) -> Array:
        return np.logical_not(
            self.zone.contains(self._frame(particles).to_local(particles.position))
        )
