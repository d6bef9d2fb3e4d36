"""Behaviors in which particles meet a zone."""

from typing import Annotated, Literal

import numpy as np

from ..arrays import Array, Seconds, length, pick, rotated
from ..caches import cached_on
from ..model.fields import RARE, Fraction, Slider
from ..particles.frame import WORLD, Frame
from ..particles.view import Particles
from ..zones import Level, Rect, Zone
from ..zones.collision import Collision, Flights, Impacts
from ..zones.surface import SKIN, Surface, put
from .base import Behavior, are_held, are_newborn, end_on_the_way, handedness
from .directed import pass_walls


class _Placed(Behavior):
    """A behavior with a zone, which either moves with the layer or is pinned in the world."""

    zone: Zone = Rect(y=200, width=2000, height=100)
    """The shape."""
    pinned: bool = False
    """Places the zone in the world, as a floor is, instead of moving it with the layer."""

    @property
    def _is_container(self) -> bool:
        return False

    @property
    def _surface(self) -> Surface:
        """The zone as an obstacle. It is cached, since tracing a mask is slow."""
        pictures = self.zone._pictures()
        return cached_on(self, "_traced", pictures, lambda: Surface(self.zone, self._is_container))

    def _level(self, particles: Particles) -> Surface | None:
        """The world's level, if it has one and this zone stands for it."""
        return particles.pool.level if isinstance(self.zone, Level) else None

    def _surface_for(self, particles: Particles) -> Surface:
        return self._level(particles) or self._surface

    def _frame(self, particles: Particles) -> Frame:
        """The coordinates that the zone is in."""
        if self.pinned or self._level(particles):
            return WORLD
        frame = particles.frame
        return WORLD if frame.is_upright and not frame.origin.any() else frame


class _Wall(_Placed):
    """A zone that particles bounce off."""

    point_sized: Annotated[bool, RARE] = False
    """Collides by each particle's center, ignoring its radius."""

    def _clearance(self, particles: Particles, frame: Frame) -> Array:
        """How near the surface each particle's center may come, in the zone's coordinates."""
        radius = 0.0
        if not self.point_sized:
            radius = np.maximum(particles.read("radius"), 0) * particles.zoom
        return np.asarray((radius + SKIN) / frame.scale, np.float32)

    def _bounce(
        self,
        particles: Particles,
        dt: Seconds,
        bounce: float = 1,
        friction: float = 0,
        kill: bool = False,
    ) -> Impacts | None:
        """Bounces the particles and reports their impacts, in the world's coordinates."""
        frame, surface = self._frame(particles), self._surface_for(particles)
        position = particles.position
        before, after = particles.previous_velocity, particles.velocity
        flights = Flights(
            frame.to_local(particles.previous_position),
            frame.to_local(position),
            frame.local_vector(before),
            frame.local_vector(after),
            dt,
            self._clearance(particles, frame),
            particles.spin,
        )
        collision = Collision(surface, flights, bounce, friction, kill, ~pass_walls(particles))
        # Only those that touched are converted back, so that rounding leaves the others alone.
        if flights.end is not position:
            for who in collision.touched:
                part = frame.pick(who)
                put(position, who, part.to_world(flights.end.take(who, 1)))
                if flights.after is not after:
                    put(before, who, part.vector(flights.before.take(who, 1)))
                    put(after, who, part.vector(flights.after.take(who, 1)))
        impacts = collision.impacts()
        if collision.touched and not kill:
            for scope, wall in particles.pool.behaviors_with("late_update"):
                if scope == particles.scope:
                    break
                if isinstance(wall, _Wall):
                    wall._hold_back(particles, np.concatenate(collision.touched), impacts)
        if not impacts:
            return None
        who, point, normal, rebound, ago, arrival = impacts
        frame = frame.pick(who)
        point, normal = frame.to_world(point), frame.vector(normal) / frame.scale
        rebound, arrival = frame.vector(rebound), frame.vector(arrival)
        particles.report_impact(who, point, normal, arrival, rebound, ago, kill)
        return Impacts(who, point, normal, rebound, ago, arrival)

    def _hold_back(self, particles: Particles, who: Array, impacts: Impacts | None) -> None:
        """Undoes the step's move for particles that a later collider has bounced into this one."""
        surface = self._surface_for(particles)
        if surface.container:  # it will fetch them back
            return
        frame = self._frame(particles)
        # Half, so that those that lie on this wall are not taken to be in it.
        clearance = pick(self._clearance(particles, frame), who) / 2 + np.zeros(len(who))
        start, end = (
            frame.pick(who).to_local(place.take(who, 1)).astype(float)
            for place in (particles.previous_position, particles.position)
        )
        if not len(near := np.flatnonzero(surface.is_near(start, end, clearance))):
            return
        near = near[~surface.forbids(start.take(near, 1))]
        who = who[near[surface.first_touch(start[:, near], end[:, near], clearance[near]).who]]
        who = who[~particles.dead[who]] if particles.has("dead") else who
        # One that did not strike the later wall is at rest between the two.
        is_moving = np.isin(who, impacts.who if impacts else ())
        put(particles.position, who, particles.previous_position.take(who, 1))
        put(particles.velocity, who, particles.previous_velocity.take(who, 1) * is_moving)


class Collide(_Wall):
    """Bounces particles off a zone."""

    type: Literal["collide"] = "collide"
    bounce: Annotated[float, Slider(0, 1.5, "×", (0, 100))] = 1.0
    """How much speed a particle keeps as it bounces: 0 is none, 1 is all, and more adds speed."""
    friction: Fraction = 0.0
    """How much spin and sliding speed a particle loses at each bounce, and at each step of a slide.
    """
    container: bool = False
    """Keeps particles inside the zone instead of outside."""
    kill: bool = False
    """Particles die where they touch, as raindrops do."""

    @property
    def _is_container(self) -> bool:
        return self.container

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        self._bounce(particles, dt, self.bounce, self.friction, self.kill)


class Confine(_Wall):
    """Keeps particles inside a zone, at the speed that they had."""

    type: Literal["confine"] = "confine"
    zone: Zone = Rect(width=320, height=240)
    """The area that particles must stay in."""
    random_heading: bool = False
    """At the edge, particles turn to a random inward direction instead of bouncing."""

    @property
    def _is_container(self) -> bool:
        return True

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        impacts = self._bounce(particles, dt)
        if self.random_heading and impacts:
            who, turns = impacts.who, particles.data("turns")
            turns[who] += 1
            angle = particles.chance[who].at(turns[who]).uniform("heading", -80, 80)
            angle *= pick(handedness(particles), who)
            velocity = rotated(impacts.normal, angle) * length(particles.velocity[:, who])
            particles.velocity[:, who] = particles.previous_velocity[:, who] = velocity


class Kill(_Placed):
    """Ends the life of particles that enter a zone, however fast they cross it."""

    type: Literal["kill"] = "kill"

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        frame, surface = self._frame(particles), self._surface_for(particles)
        start, end = frame.to_local(particles.previous_position), frame.to_local(particles.position)
        near = np.flatnonzero(surface.is_near(start, end, SKIN) & ~pass_walls(particles))
        if not len(near):
            return
        start, end = start.take(near, 1).astype(float), end.take(near, 1).astype(float)
        along = np.where(surface.contains(end), 1, np.inf)
        touch = surface.first_touch(start, end, np.full(len(near), SKIN))
        along[touch.who] = np.maximum(touch.along, 0)
        along[surface.forbids(start)] = 0
        entered = along <= 1
        end_on_the_way(particles, near[entered], along[entered], dt)


class Bounds(_Placed):
    """Prevents births outside a zone, such as the screen, and can kill particles that leave it."""

    type: Literal["bounds"] = "bounds"
    zone: Zone = Rect(width=1280, height=720)
    """Where particles may be."""
    pinned: bool = True
    """Places the zone in the world, as a screen is, instead of moving it with the layer."""
    skip_births: bool = True
    """No particle is born outside the zone."""
    kill: bool = False
    """Particles that go outside die."""

    def setup(self, particles: Particles) -> None:
        if self.skip_births:
            particles.dead |= self._outside(particles) & are_newborn(particles)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        if self.kill:
            particles.dead |= self._outside(particles) & ~are_held(particles)

    def _outside(self, particles: Particles) -> Array:
        # The layer's own frame, since a newborn's is centered on its parent or its burst.
        frame = WORLD if self.pinned else particles.pool.frame.pick(particles.owner)
        return np.logical_not(self.zone.contains(frame.to_local(particles.position)))
