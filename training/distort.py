"""What print, paper and a camera do to a glyph, and the framing that `src/picture/glyph.rs` then gives it."""

import io
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

# The network sees SIDE by SIDE pixels, of which the glyph's longer side takes SPAN.
SIDE = 28
SPAN = 20
CANVAS = 96

Ink = NDArray[np.float32]


def printed(glyph: Image.Image, random: Random) -> Image.Image:
    """The glyph at half the canvas's height: stretched, slanted, turned a little, and perhaps bolder or creased."""
    scale = max(glyph.size) / (CANVAS / 2)
    across = scale * random.uniform(0.8, 1.25)
    turn = random.gauss(0, 0.04)
    slant = random.gauss(0, 0.06) - turn
    a, b, d, e = across, slant * scale, turn * scale, scale
    middle = CANVAS / 2
    matrix = (a, b, glyph.width / 2 - (a + b) * middle, d, e, glyph.height / 2 - (d + e) * middle)
    image = glyph.transform((CANVAS, CANVAS), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    if random.random() < 0.15:
        image = image.filter(ImageFilter.BoxBlur(1)).point([min(255, 3 * level) for level in range(256)])
    if random.random() < 0.12:
        start, end = random.uniform(20, 76), random.gauss(0, 6)
        crease = [(0, start), (CANVAS, start + end)] if random.random() < 0.6 else [(start, 0), (start + end, CANVAS)]
        layer = Image.new("L", image.size)
        ImageDraw.Draw(layer).line(crease, fill=random.randint(30, 130), width=random.randint(1, 4))
        image.paste(random.choice([0, 255, 255]), mask=layer)
    return image


def photographed(image: Image.Image, harsh: bool, random: Random, noise: np.random.Generator) -> Ink:
    """Few pixels, blur, sharpening, uneven light, grain and JPEG's blocks."""
    height = random.randint(9, 30) if harsh else random.randint(12, 36)
    ink = np.asarray(image.resize((2 * height, 2 * height), Image.Resampling.BOX), dtype=np.float32)
    blur = height * random.uniform(0.02, 0.11) if harsh else random.uniform(0, 0.7)
    ink = ndimage.gaussian_filter(ink, (blur * random.uniform(0.7, 1.15), blur * random.uniform(0.7, 1.15)))
    if random.random() < 0.3:
        ink += random.uniform(0.3, 1.2) * (ink - ndimage.gaussian_filter(ink, 1 + blur))
    ink /= max(float(ink.max()), 1e-3)
    if harsh:
        ramp = np.linspace(-1, 1, 2 * height, dtype=np.float32)
        ink *= 1 + random.gauss(0, 0.15) * ramp + random.gauss(0, 0.15) * ramp[:, None]
        grain = ndimage.gaussian_filter(noise.standard_normal(ink.shape, dtype=np.float32), random.uniform(0.4, 1.2))
        ink += grain * random.uniform(0, 0.05) / grain.std()
    if random.random() < 0.35:
        contrast, file = random.uniform(60, 180), io.BytesIO()
        paper = Image.fromarray(np.clip(220 - contrast * ink, 0, 255).astype(np.uint8))
        paper.save(file, "JPEG", quality=random.randint(45, 90))
        ink = (220 - np.asarray(Image.open(file), dtype=np.float32)) / np.float32(contrast)
    ink = np.clip(ink + random.uniform(-0.03, 0.08) * harsh, 0, None) ** random.uniform(0.8, 1.25)
    return np.asarray(ink / max(float(ink.max()), 1e-3), dtype=np.float32)


def framed(ink: Ink, random: Random) -> NDArray[np.uint8]:
    """Centres the glyph and scales it to SPAN, as the reader does, give or take its errors."""
    size = len(ink)
    inside = np.zeros_like(ink, dtype=bool)
    inside[size // 6 : -size // 6, size // 6 : -size // 6] = True
    rows, columns = np.nonzero((ink * inside) >= random.uniform(0.3, 0.5) * (ink * inside).max())
    top, bottom, left, right = rows.min(), rows.max() + 1, columns.min(), columns.max() + 1
    longer = max(bottom - top, right - left)
    rim = max(1, round(longer / 10))
    near = np.zeros_like(ink)
    window = np.s_[max(0, top - rim) : bottom + rim, max(0, left - rim) : right + rim]
    near[window] = ink[window]
    half = longer * SIDE / SPAN * random.uniform(0.92, 1.1) / 2
    x = size + (left + right) / 2 + random.gauss(0, 0.025) * longer
    y = size + (top + bottom) / 2 + random.gauss(0, 0.025) * longer
    padded = Image.fromarray(np.pad(near, size))
    frame = padded.resize((SIDE, SIDE), Image.Resampling.BILINEAR, (x - half, y - half, x + half, y + half))
    pixels = np.asarray(frame)
    return np.asarray(255 * pixels / max(float(pixels.max()), 1e-3), dtype=np.uint8)
