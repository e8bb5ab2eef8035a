"""Trains the network that reads digits, and writes its weights. docs/pictures.md has the commands."""

import argparse
import struct
from pathlib import Path
from random import Random

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

import distort
import glyphs

# Each layer is a convolution without padding: kernel side, outputs, and whether 2x2 pooling follows.
# `src/picture/network.rs` has the same table.
LAYERS = [(5, 16, True), (3, 32, True), (3, 64, False), (3, 112, False), (1, glyphs.OTHER + 1, False)]
BATCH = 128

Weights = list[tuple[jax.Array, jax.Array]]
Samples = tuple[NDArray[np.uint8], NDArray[np.int32]]


def samples(packages: list[list[glyphs.Face]], count: int, seed: int) -> Samples:
    random, noise = Random(seed), np.random.default_rng(seed)
    images = np.zeros((count, distort.SIDE, distort.SIDE), dtype=np.uint8)
    labels = np.zeros(count, dtype=np.int32)
    for index in range(count):
        glyph, label = glyphs.choose(packages, random)
        # A blurred B is an 8. Letters are rare in puzzles, so the doubt goes to the digit.
        harsh = random.random() < (0.7 if 1 <= label <= 9 or label == glyphs.OTHER else 0.1)
        ink = distort.photographed(distort.printed(glyph, random), harsh, random, noise)
        images[index], labels[index] = distort.framed(ink, random), label
    return images, labels


def untrained(noise: np.random.Generator) -> Weights:
    weights, inputs = [], 1
    for side, outputs, _ in LAYERS:
        kernel = noise.normal(0, (2 / (side * side * inputs)) ** 0.5, (side, side, inputs, outputs))
        weights.append((jnp.asarray(kernel, dtype=jnp.float32), jnp.zeros(outputs)))
        inputs = outputs
    return weights


@jax.jit
def scores(weights: Weights, images: jax.Array) -> jax.Array:
    x = images[..., None] / 255
    for index, ((kernel, bias), (side, outputs, pooled)) in enumerate(zip(weights, LAYERS, strict=True)):
        if x.shape[1] == side:
            x = (x.reshape(len(x), -1) @ kernel.reshape(-1, outputs))[:, None, None]
        else:
            x = jax.lax.conv_general_dilated(x, kernel, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        if pooled:
            x = x.reshape(len(x), x.shape[1] // 2, 2, x.shape[2] // 2, 2, outputs).max(axis=(2, 4))
        x = x + bias if index == len(LAYERS) - 1 else jax.nn.relu(x + bias)
    return x[:, 0, 0]


def loss(weights: Weights, images: jax.Array, labels: jax.Array) -> jax.Array:
    return -jnp.take_along_axis(jax.nn.log_softmax(scores(weights, images)), labels[:, None], axis=1).mean()


@jax.jit
def step(
    state: tuple[Weights, Weights, Weights], images: jax.Array, labels: jax.Array, rate: float
) -> tuple[Weights, Weights, Weights]:
    """One step of Adam with weight decay. The rate starts low, which stands in for Adam's correction of bias."""
    weights, mean, square = state
    slope = jax.grad(loss)(weights, images, labels)
    mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, slope)
    square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, slope)
    weights = jax.tree.map(lambda w, m, s: w - rate * (m / (jnp.sqrt(s) + 1e-7) + 0.05 * w), weights, mean, square)
    return weights, mean, square


def report(weights: Weights, test: Samples) -> str:
    images, labels = test
    found = np.asarray(scores(weights, jnp.asarray(images)))
    ranked = np.sort(found, axis=1)
    wrong, sure = found.argmax(axis=1) != labels, ranked[:, -1] - ranked[:, -2] > np.log(99)
    return f"{wrong.mean():.2%} wrong, {sure.mean():.2%} sure, {(wrong & sure).mean():.3%} both"


def train(data: Samples, test: Samples, epochs: int) -> Weights:
    images, labels = data
    noise = np.random.default_rng(0)
    weights = untrained(noise)
    zeros = jax.tree.map(jnp.zeros_like, weights)
    state, batches = (weights, zeros, zeros), len(labels) // BATCH
    for epoch in range(epochs):
        order = noise.permutation(len(labels))[: batches * BATCH].reshape(batches, BATCH)
        for index, batch in enumerate(order):
            done = (epoch * batches + index + 1) / (epochs * batches)
            state = step(state, images[batch], labels[batch], 0.003 * min(done / 0.05, (1 - done) / 0.95))
        print(f"epoch {epoch + 1}: {report(state[0], test)}", flush=True)
    return state[0]


def packed(weights: Weights) -> bytes:
    """For each layer: a scale (f32), the biases (f32), and the kernel (i8) by row, column, input and output."""
    parts = []
    for kernel, bias in weights:
        scale = float(jnp.abs(kernel).max()) / 127
        parts += [struct.pack("<f", scale), np.asarray(bias, dtype="<f4").tobytes()]
        parts.append(np.round(np.asarray(kernel) / scale).astype(np.int8).tobytes())
    return b"".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder with each package of fonts.txt unpacked under its name")
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--samples", type=int, default=240_000)
    parser.add_argument("--epochs", type=int, default=5)
    options = parser.parse_args()
    packages = glyphs.load(options.fonts)
    data, test = samples(packages, options.samples, seed=1), samples(packages, 4000, seed=2)
    options.weights.write_bytes(packed(train(data, test, options.epochs)))


if __name__ == "__main__":
    main()
