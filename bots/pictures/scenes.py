"""Whole pictures."""

import io

from PIL import Image, ImageDraw

from forca.bots.pictures.keys import Scene


def draw(key: str) -> bytes:
    image = Image.new("RGB", (800, 360), "#cfeefa")
    pen = ImageDraw.Draw(image)
    if key.startswith("face-"):
        pen.rounded_rectangle((280, 80, 520, 280), 50, "#3a8fa0")
    else:
        scene = Scene.from_key(key)
        pen.line((100, 340, 100, 30, 300, 30, 300, 90), "#8a5a30", 16)
        for index in range(scene.total):
            x, y = 480 + index % 5 * 56, 60 + index // 5 * 56
            pen.ellipse((x, y, x + 44, y + 44), "#e8445a" if index < scene.left else "#ffffff")
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()
