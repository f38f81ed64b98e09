"""How far apart two colours look, with and without colour-blindness."""

from math import dist

from textual.color import Color, rgb_to_lab

# Machado, Oliveira and Fernandes (2009), at full severity. They apply to linear RGB.
VISIONS = {
    "typical": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}


def difference(first, second, vision="typical"):
    """The distance in CIELAB. About 2 can just be seen, and 20 is another colour."""
    return dist(rgb_to_lab(_seen(first, vision)), rgb_to_lab(_seen(second, vision)))


def contrast(first, second):
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(_weigh((0.2126, 0.7152, 0.0722), each) for each in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def _seen(colour, vision):
    return Color(*(_encoded(_weigh(weights, colour)) for weights in VISIONS[vision]))


def _weigh(weights, colour):
    return sum(weight * _linear(part) for weight, part in zip(weights, colour.rgb, strict=True))


def _linear(part):
    share = part / 255
    return share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4


def _encoded(light):
    light = min(1, max(0, light))
    share = 12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    return round(255 * share)
