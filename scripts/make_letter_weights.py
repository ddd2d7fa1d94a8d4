"""Make the screenshot reader's `letters.npz` from openly licensed fonts. No real picture is used.

    apt-get install fonts-{cabin,cantarell,clear-sans,comic-neue,crosextra-carlito,dejavu,firacode,inter,karla,lato} \\
        fonts-{league-spartan,liberation,manrope,open-sans,quicksand,roboto-slab,roboto-unhinted}
    python scripts/make_letter_weights.py [FONT_FOLDER]

It draws tiles, spoils them as scaling and JPEG do, passes them through the reader's own eyes, and trains a network of
one hidden layer on what comes out. It takes about four minutes.
"""

import io
import random
import string
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from fivefold.formats.pictures import tiles
from fivefold.formats.pictures.grid import Strip
from fivefold.formats.pictures.tiles import Plane

# Under the SIL Open Font License, the Apache License 2.0, or the licences of DejaVu and Liberation.
FONTS = """Cabin-Bold Cabin-Regular Cantarell-Bold Cantarell-ExtraBold Carlito-Bold Carlito-Regular ClearSans-Bold
ClearSans-Medium ComicNeue-Bold DejaVuSans DejaVuSans-Bold DejaVuSansMono-Bold DejaVuSerif-Bold FiraCode-Bold
FiraCode-Regular Inter-Black Inter-Bold Inter-Regular Inter-SemiBold Karla-Bold Karla-Regular Lato-Black Lato-Bold
Lato-Regular LeagueSpartan-Bold LeagueSpartan-Medium LiberationMono-Bold LiberationMono-Regular LiberationSans-Bold
LiberationSans-Regular LiberationSansNarrow-Bold LiberationSerif-Bold LiberationSerif-Regular Manrope-Bold
Manrope-ExtraBold OpenSans-Bold OpenSans-ExtraBold OpenSans-Regular Quicksand-Bold Roboto-Black Roboto-Bold
Roboto-Medium Roboto-Regular RobotoCondensed-Bold RobotoSlab-Bold RobotoSlab-Regular""".split()  # noqa: SIM905
NOT_LETTERS = [*"?#%&*+=@<>347aeghkmn★●■▲♥←✓", "at", "ic", "en", "re", "ni", "Gr", "did", "ENTER", "12"]
SAMPLES, HIDDEN, EPOCHS, BATCH = 90_000, 96, 24, 128
SIDE = 96


def drawn(text: str, font: Path, chance: random.Random) -> Plane | None:
    """What the reader makes of one tile, if it finds a letter there."""
    fill = chance.randint(30, 200)
    ink = 255 if fill < 120 or chance.random() < 0.6 else 0
    image = Image.new("L", (SIDE, SIDE), fill)
    face = ImageFont.truetype(font, chance.randint(40, 68), layout_engine=ImageFont.Layout.BASIC)
    place = (SIDE / 2 + chance.uniform(-3, 3), SIDE / 2 + chance.uniform(-4, 4))
    ImageDraw.Draw(image).text(place, text, ink, face, "mm", stroke_width=int(chance.random() < 0.15))
    image = image.rotate(chance.gauss(0, 1.5), Image.Resampling.BILINEAR, fillcolor=fill)
    side = round(22 * 4 ** chance.random())
    image = image.resize((side, side), chance.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]))
    if chance.random() < 0.3:
        image = image.filter(ImageFilter.GaussianBlur(chance.uniform(0, side / 50)))
    image.save(file := io.BytesIO(), "JPEG", quality=chance.randint(30, 95))
    (tile,) = tiles.look_at(np.asarray(Image.open(file).convert("RGB")), Strip(np.array([[0, 0, side, side]]), 0, side))
    return tiles.glyph(tile.ink, tile.letter, chance.uniform(0.85, 1.18)) if tile.letter else None


def trained(glyphs: Plane, classes: NDArray[np.intp]) -> list[Plane]:
    """Adam on the cross-entropy. Dropped inputs and a little decay keep the network from leaning on details."""
    generator = np.random.default_rng(0)
    shapes = [(glyphs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, 27), (27,)]
    weights = [generator.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = [np.zeros_like(one) for one in weights], [np.zeros_like(one) for one in weights]
    for epoch in range(EPOCHS):
        rate = 0.002 * (1 - epoch / EPOCHS)
        for batch in np.array_split(generator.permutation(len(glyphs)), len(glyphs) // BATCH):
            given = glyphs[batch] * (generator.random(glyphs[batch].shape, dtype=np.float32) > 0.08)
            hidden = np.maximum(given @ weights[0] + weights[1], 0)
            error = tiles.softmax(hidden @ weights[2] + weights[3])
            error[np.arange(len(batch)), classes[batch]] -= 1
            back = error @ weights[2].T * (hidden > 0)
            slopes = [given.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)]
            for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weight -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.05 * weight)
    return weights


def main(folder: Path) -> None:
    installed = {path.stem: path for path in sorted(folder.rglob("*.[ot]tf"))}
    if missing := [name for name in FONTS if name not in installed]:
        sys.exit(f"These fonts are not in {folder}: {', '.join(missing)}")
    chance = random.Random(0)
    found: list[tuple[Plane, int]] = []
    while len(found) < SAMPLES:
        kind = min(chance.randrange(29), 26)
        text = string.ascii_uppercase[kind] if kind < 26 else chance.choice(NOT_LETTERS)
        if (glyph := drawn(text, installed[chance.choice(FONTS)], chance)) is not None:
            found.append((glyph, kind))
    glyphs, classes = np.stack([glyph for glyph, _ in found]), np.array([kind for _, kind in found])
    first, first_bias, second, second_bias = (one.astype(np.float16) for one in trained(glyphs, classes))
    averages = np.stack([glyphs[classes == kind].mean(axis=0) for kind in range(26)]).astype(np.float16)
    target = Path(tiles.__file__).with_name("letters.npz")
    np.savez_compressed(
        target, first=first, first_bias=first_bias, second=second, second_bias=second_bias, averages=averages
    )
    guessed = (np.maximum(glyphs @ first + first_bias, 0) @ second + second_bias).argmax(axis=1)
    print(f"{target}: {np.mean(guessed == classes):.2%} of the drawn tiles are read rightly")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts"))
