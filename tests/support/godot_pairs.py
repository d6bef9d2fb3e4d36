"""Draws scenes both in Godot and as imported, and compares the pictures."""

import numpy as np
from godot_host import Results
from PIL import Image

from motefx.editor.formats import open_any
from motefx.engine import World
from motefx.engine.model.values import ends
from motefx.engine.render import Camera, open_renderer

SIZE = 160
FRAMES, EARLY_FRAMES = (22, 46, 70), (9, 14, 19)
GODOT_SEEDS, OUR_SEEDS = 4, 16
BACKGROUND = (0x20, 0x20, 0x30)
_PLACES = np.einsum(
    "dk,kn->nd",
    [[1, 0], [0, 1], [0.7071, 0.7071], [0.7071, -0.7071]],
    np.indices((SIZE, SIZE))[::-1].reshape(2, -1),
)
"""Each pixel's x and y, and its place along both diagonals, which show how a shape is turned."""


class Pair:
    """One scene. A moment's pictures are (seed, row, column, RGB)."""

    def __init__(self, file):
        self.effect, _, self.notes, *_ = open_any(file)
        longest = max(layer.delay + ends(layer.lifetime)[1] for layer in self.effect.emitters)
        self.frames = FRAMES if self.effect.loop or longest > 0.7 else EARLY_FRAMES
        self.camera = self._fitted()
        self.theirs = {}

    def _draw_list(self, frame, seed):
        world = World()
        world.play(self.effect, seed=seed)
        world.skip(frame / 60)
        return world.batches(exact=True)

    def _fitted(self):
        """A view of nearly all that is drawn, with room for Godot to differ."""
        points = [[(e.x + side, e.y + side)] for e in self.effect.emitters for side in (-9, 9)]
        for frame, seed in np.ndindex(len(self.frames), GODOT_SEEDS):
            for batch in self._draw_list(self.frames[frame], seed):
                if hasattr(batch, "position"):
                    reach = abs(batch.size).max(axis=1, keepdims=True) / 2
                    points += [batch.position - reach, batch.position + reach]
        low, high = np.quantile(np.concatenate(points), [0.01, 0.99], axis=0)
        zoom = min(SIZE / (1.4 * (high - low).max()), 4)
        return Camera.centered((SIZE, SIZE), *map(float, (low + high) / 2), float(zoom))

    def ours(self, frame, seeds=OUR_SEEDS):
        view = (SIZE, SIZE), self.camera, "#" + bytes(BACKGROUND).hex()
        with open_renderer("software") as renderer:
            pictures = [renderer.render(self._draw_list(frame, s), *view) for s in range(seeds)]
        return np.array(pictures)[..., :3]

    @property
    def coverage_in_godot(self):
        return max(measures(each)["coverage"].mean() for each in self.theirs.values())

    def differences(self, share=0.1):
        """What differs by more than that share, and by more than four standard errors.

        Godot moves a particle for the whole frame of its birth, so it is up to a frame ahead.
        """
        found = []
        for frame in self.frames:
            theirs = measures(self.theirs[frame])
            ours = measures(self.ours(frame))
            if self._differing(theirs, ours, ours, share):
                later = ours | measures(self.ours(frame + 1))
                found += [
                    f"frame {frame}, {d}" for d in self._differing(theirs, ours, later, share)
                ]
        return found

    def _differing(self, theirs, ours, later, share):
        found = []
        for name in sorted(theirs.keys() & ours.keys()):
            a, b = theirs[name], ours[name]
            deviation = np.maximum(a.std(axis=0, ddof=1), b.std(axis=0, ddof=1))
            error = deviation * np.sqrt(1 / len(a) + 1 / len(b))
            there, bounds = a.mean(axis=0), np.sort([b.mean(axis=0), later[name].mean(axis=0)], 0)
            here = there.clip(*bounds)
            size = self._reach(theirs) if name == "centroid" else abs(there).max()
            if (abs(there - here) > np.maximum(max(share * size, 0.75), 4 * error)).any():
                found.append(f"{name}: {there.round(1)} in Godot, and {here.round(1)} here")
        return found

    def _reach(self, found):
        """The root-mean-square distance from the nearest layer, which a centroid is judged by."""
        camera, center = self.camera, found["centroid"].mean(axis=0)
        layers = np.array([(e.x - camera.x, e.y - camera.y) for e in self.effect.emitters])
        away = np.hypot(*(layers * camera.zoom - center).T).min()
        return np.linalg.norm([away, *found["spread"].mean(axis=0)[:2]])

    def side_by_side(self):
        """For each moment, one of Godot's pictures and then one of ours."""
        pairs = [(self.theirs[frame][0], self.ours(frame, 1)[0]) for frame in self.frames]
        return Image.fromarray(np.hstack([each for pair in pairs for each in pair]))


def measures(pictures):
    """A row for each seed. A pixel weighs as much as it differs from the background.

    The color is that difference for each unit of coverage, which antialiasing does not change.
    """
    change = pictures.reshape(len(pictures), -1, 3).astype(float) - BACKGROUND
    weights = np.einsum("snc->sn", abs(change)) / 765
    coverage = weights.sum(axis=1)
    if (shown := coverage > 1).sum() < 2:
        return {"coverage": coverage}
    shares = weights[shown] / coverage[shown, None]
    mean, square = (np.einsum("sn,nd->sd", shares, _PLACES**power) for power in (1, 2))
    return {
        "coverage": coverage,
        "centroid": mean[:, :2],
        "spread": np.sqrt(np.maximum(square - mean**2, 0)),
        "color": np.einsum("snc->sc", change[shown]) / coverage[shown, None],
    }


def draw_pairs(project, files, renderer):
    """`files` are scenes within the project, by title."""
    pairs, shots = {title: Pair(file) for title, file in files.items()}, {}
    for title, pair in pairs.items():
        file = f"res://{files[title].relative_to(project).as_posix()}"
        shots[title] = vars(pair.camera) | {"file": file, "frames": pair.frames}
    given = {"scenes": shots, "size": SIZE, "last_frame": FRAMES[-1], "seeds": GODOT_SEEDS}
    results = Results(project, "scenes", given, renderer=renderer)
    for title, pair in pairs.items():
        for frame in pair.frames:
            strip = results.picture(f"{title}-{frame}").astype(np.uint8)
            pair.theirs[frame] = np.array(np.hsplit(strip, GODOT_SEEDS))
    return pairs
