"""Clean glyphs to learn from: the characters of open fonts, and digits drawn with a pen."""

from collections import defaultdict
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont, ImageOps

# The classes, in the order of the network's outputs. One more class follows them: anything else.
SYMBOLS = "0123456789ABCDEFG"
OTHER = len(SYMBOLS)
# Characters that are no symbol and look like none. I, l, O, S, Z, b, g and q do, in some fonts.
STRANGERS = "HKLMNPRUVWXYacdehkmnprsuvwxy+=<>#%*?@"
HEIGHT = 64
# The tests draw with DejaVu, so it is left out along with its kin. The others draw frames and outlines.
LEFT_OUT = ("DejaVu", "Vera", "Key", "Initials", "Outline", "Shadow", "Math")

Face = dict[str, Image.Image]
Stroke = list[tuple[float, float]]


def trimmed(image: Image.Image) -> Image.Image:
    return image.crop(image.getbbox())


def render(font: ImageFont.FreeTypeFont, character: str) -> Image.Image:
    image = Image.new("L", (3 * HEIGHT, 3 * HEIGHT))
    ImageDraw.Draw(image).text((HEIGHT, HEIGHT // 2), character, font=font, fill=255)
    return trimmed(image)


def load(folder: Path) -> list[list[Face]]:
    """The faces of each package under `folder`, so that a package with a hundred faces counts no more than another."""
    packages: dict[str, list[Face]] = defaultdict(list)
    for package in (Path(__file__).parent / "fonts.txt").read_text().split():
        for path in sorted((folder / package).rglob("*.[ot]tf")):
            if not path.is_file():
                continue
            font = ImageFont.truetype(path, HEIGHT)
            name = " ".join(part or "" for part in font.getname())
            if any(word in name for word in LEFT_OUT):
                continue
            face = {character: render(font, character) for character in SYMBOLS + STRANGERS}
            # A font that lacks characters draws the same box for them all.
            if len({face[symbol].tobytes() for symbol in SYMBOLS}) == len(SYMBOLS):
                slanted = "Italic" in name or "Oblique" in name
                packages[package] += [face] * (1 if slanted else 5)
        if not packages[package]:
            raise SystemExit(f"{folder / package} holds no usable font")
    return list(packages.values())


def rare_form(random: Random) -> tuple[Image.Image, int]:
    """A shape that newspapers print and few open fonts have: an open 4, a bare 1, a barred 7 or a flat-topped 3."""
    between = random.uniform
    bar, stem = between(0.62, 0.78), between(0.45, 0.58)
    forms: list[tuple[int, list[Stroke]]] = [
        (4, [[(between(0.25, 0.45), 0), (0, bar), (0.7, bar)], [(stem, between(0.3, 0.5)), (stem, 1)]]),
        (4, [[(between(0.25, 0.45), 0), (0, bar), (0.7, bar)], [(stem, between(0.3, 0.5)), (stem, 1)]]),
        (4, [[(between(0, 0.15), 0), (0, bar - 0.1), (between(stem, 0.7), bar - 0.1)], [(stem, 0), (stem, 1)]]),
        (1, [[(0.3, 0), (0.3, 1)]]),
        (7, [[(0, 0), (0.6, 0), (between(0.1, 0.3), 1)], [(0.15, 0.52), (0.6, 0.52)]]),
        (3, [[(0, 0), (0.55, 0), (0.22, 0.4), (0.5, 0.46), (0.6, 0.7), (0.5, 0.92), (0.25, 1), (0, 0.9)]]),
    ]
    digit, strokes = random.choice(forms)
    image = Image.new("L", (2 * HEIGHT, 2 * HEIGHT))
    width = random.randint(4, 12)
    for stroke in strokes:
        points = [(20 + 48 * x, 20 + 48 * y) for x, y in stroke]
        ImageDraw.Draw(image).line(points, fill=255, width=width, joint="curve")
    return trimmed(image), digit


def side_by_side(left: Image.Image, right: Image.Image, gap: int) -> Image.Image:
    image = Image.new("L", (left.width + gap + right.width, max(left.height, right.height)))
    image.paste(left, (0, 0))
    image.paste(right, (left.width + gap, 0))
    return image


def no_symbol(face: Face, random: Random) -> Image.Image:
    """What else a cell may hold. Turned and mirrored digits teach the network which way is up."""
    kind = random.random()
    if kind < 0.3:
        return face[random.choice("123456789")].rotate(random.choice([90, 270]), expand=True)
    if kind < 0.5:
        return face[random.choice("23457")].rotate(180)
    if kind < 0.6:
        return ImageOps.mirror(face[random.choice("2345679")])
    if kind < 0.78:
        return face[random.choice(STRANGERS)]
    if kind < 0.88:
        return side_by_side(face[random.choice("123456789")], face[random.choice(SYMBOLS[:10])], random.randint(0, 8))
    image = Image.new("L", (HEIGHT, HEIGHT))
    draw = ImageDraw.Draw(image)
    if kind < 0.92:
        shape = random.choice([draw.ellipse, draw.rectangle])
        shape((0, 0, random.randint(48, 63), random.randint(48, 63)), fill=255)
    else:
        scribble = [(random.randrange(HEIGHT), random.randrange(HEIGHT)) for _ in range(random.randint(6, 10))]
        draw.line(scribble, fill=255, width=random.randint(3, 8))
    return trimmed(image)


def choose(packages: list[list[Face]], random: Random) -> tuple[Image.Image, int]:
    """A glyph and its class."""
    face = random.choice(random.choice(packages))
    kind = random.random()
    if kind < 0.05:
        return rare_form(random)
    if kind < 0.25:
        return no_symbol(face, random), OTHER
    symbol = random.choice("0ABCDEFG" if kind < 0.35 else "123456789")
    return face[symbol], SYMBOLS.index(symbol)
