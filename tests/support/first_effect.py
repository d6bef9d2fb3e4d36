"""The steps of docs/first-effect.md, for its test and for its pictures."""


def build(artist):
    """Follows the page with real input, and yields the name of each picture when it is due."""
    artist.start_empty(duration="0.5", loop=False)

    artist.add_layer("Burst", "fireball")
    artist.type({"speed": "20..420", "rotation": "-90..90"})
    artist.sprite("Billow", "150")
    artist.type({"look.scale.start": "0.6", "look.scale.end": "1.2", "look.glow": "0.3"})
    artist.ramp("Fire")
    artist.go_to(0.25)
    yield "fireball"

    artist.add_layer("Burst", "sparks")
    artist.type({"counters.0.count": "40", "speed": "500..1100"})
    artist.select("look.blend", "Add")
    artist.type({"look.sprite.size": "12", "look.color": "#ffd070", "look.stretch": "0.04"})
    artist.behavior("Gravity", y="700")

    artist.add_layer("Flash", "flash")
    artist.sprite("Rays", "520")
    artist.type({"look.color": "#ffe8b0"})
    artist.select_layer("sparks")
    artist.go_to(0.17)
    yield "explosion"
