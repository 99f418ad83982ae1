"""The rules of docs/mips.md in float64, as whole matrices. Images are R, G, B, A, with 1 for the greatest code."""

import numpy as np

KERNELS = {
    "triangle": (1, lambda x: 1 - x),
    "mitchell": (2, lambda x, b=1 / 3, c=1 / 3: np.where(
        x < 1, (12 - 9 * b - 6 * c) * x ** 3 + (12 * b + 6 * c - 18) * x ** 2 + 6 - 2 * b,
        -(b + 6 * c) * x ** 3 + (6 * b + 30 * c) * x ** 2 - (12 * b + 48 * c) * x + 8 * b + 24 * c)),
    "lanczos": (3, lambda x: np.sinc(x) * np.sinc(x / 3)),
    "kaiser": (3, lambda x: np.sinc(x) * np.i0(4 * np.sqrt(np.maximum(1 - (x / 3) ** 2, 0)))),
}
FILTERS = ["box", *KERNELS]
NEAR = 1e-9


def to_light(coded):
    return np.where(coded <= 0.04045, coded / 12.92, ((np.abs(coded) + 0.055) / 1.055) ** 2.4)


def to_coded(light):
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def with_colour(image, change):
    return np.concatenate([change(image[..., :3]), image[..., 3:]], axis=-1)


def as_rgba(texels, channels):
    values = texels / (np.iinfo(texels.dtype).max if texels.dtype.kind == "u" else np.float64(1))
    image = np.zeros((*texels.shape[:2], 4))
    image[..., 3] = 1
    image[..., ["rgba".index(channel) for channel in channels] if channels != "r" else [0, 1, 2]] = values
    return image


def wrapped(places, size, wrap):
    if wrap == "mirror":
        return np.minimum(places % (2 * size), (-1 - places) % (2 * size))
    return places % size if wrap == "repeat" else np.clip(places, 0, size - 1)


def halved_rows(image, filter="box", wrap="clamp", width=1, sharpen=0, weighted=True):
    size = len(image)
    if size == 1:
        return image
    ratio = size / (size // 2)
    scale = ratio * width if filter == "box" else max(ratio * width, 1)
    radius = scale / 2 + 0.5 if filter == "box" else KERNELS[filter][0] * scale
    room = ratio if sharpen else 0

    def kernel(distance):
        distance = np.abs(distance)
        weight = np.minimum(radius - distance, min(scale, 1)) if filter == "box" else \
            KERNELS[filter][1](distance / scale)
        return np.where(distance < radius - NEAR, weight, 0)

    centres = (np.arange(size // 2)[:, None] + 0.5) * ratio - 0.5
    reach = int(radius + room) + 2
    places = centres.astype(int) + np.arange(-reach, reach + 1)
    distance = places - centres
    weights = (1 + sharpen) * kernel(distance) - sharpen * (kernel(distance - ratio) + kernel(distance + ratio)) / 2
    weights /= weights.sum(axis=1, keepdims=True)
    central = (np.abs(distance) < max(radius if filter == "box" else scale, room) - NEAR)[..., None, None]
    used = (np.abs(distance) < radius + room - NEAR)[..., None, None]

    def range_of(values, among):
        return np.where(among, values, np.inf).min(axis=1), np.where(among, values, -np.inf).max(axis=1)

    taps = image[wrapped(places, size, wrap)]
    result = np.clip((weights[..., None, None] * taps).sum(axis=1), *range_of(taps, central))
    if weighted:
        alpha = np.maximum(taps[..., 3:], 1e-30)
        soft_weights = kernel(distance)[..., None, None] * central * alpha
        soft = (soft_weights * taps[..., :3]).sum(axis=1) / soft_weights.sum(axis=1)
        least, greatest = range_of(alpha, used)
        evenness = least / greatest if weights.min() < 0 else least == greatest
        result[..., :3] = soft + (result[..., :3] - soft) * evenness
    return result


def chain(image, sharpen=(0,), **options):
    """Every level, from linear values."""
    def halved(above, amount):
        columns = halved_rows(above, sharpen=amount, **options).swapaxes(0, 1)
        return halved_rows(columns, sharpen=amount, **options).swapaxes(0, 1)

    levels = [image]
    while image.shape[:2] != (1, 1):
        levels.append(halved(image, sharpen[min(len(levels), len(sharpen)) - 1]))
        image = halved(image, 0)
    return levels
