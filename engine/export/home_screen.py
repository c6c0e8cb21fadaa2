"""The files with which a site is added to a home screen: its icons and its web app manifest."""

import json
from hashlib import sha256
from io import BytesIO

from PIL import Image

from engine.export.bundle import Files
from engine.export.contents import Contents
from engine.media import font
from engine.render.picture import ACCENT, BACKDROP

MANIFEST = "manifest.json"
SIDES = (192, 512)  # the sizes that browsers ask for
SHARE = 0.62  # of the icon's side that its picture takes, so that a round mask leaves the picture nearly whole


def icons_of(contents: Contents) -> Files:
    """The smallest comes first. A game with no icon gets the first letter of its title."""
    game = None if contents.release.is_menu else contents.games[0]
    if game and game.icon_bitmap:
        picture = game.icon_bitmap.image()
    else:
        letter = font.spell(f"{game.title.upper()}?" if game else "▶")[0].bitmap.image()
        picture = Image.new("RGBA", letter.size, ACCENT)
        picture.putalpha(letter.getchannel("A"))
    icons = {side: _icon(picture, side) for side in SIDES}
    return {f"icon-{side}-{sha256(icon).hexdigest()[:10]}.png": icon for side, icon in icons.items()}


def _icon(picture: Image.Image, side: int) -> bytes:
    fit = side * SHARE / max(picture.size)
    scale, resampling = (int(fit), Image.Resampling.NEAREST) if fit >= 2 else (fit, Image.Resampling.LANCZOS)
    picture = picture.resize((max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)), resampling)
    icon = Image.new("RGB", (side, side), BACKDROP[:3])
    icon.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2), picture)
    icon.save(stream := BytesIO(), "PNG")
    return stream.getvalue()


def manifest_of(title: str, icons: Files) -> bytes:
    colour = "#{:02x}{:02x}{:02x}".format(*BACKDROP)
    listed = [
        {"src": name, "sizes": f"{side}x{side}", "type": "image/png"} for name, side in zip(icons, SIDES, strict=True)
    ]
    names = {"name": title, "short_name": title, "start_url": "index.html", "display": "fullscreen"}
    return json.dumps(names | {"background_color": colour, "theme_color": colour, "icons": listed}, indent=1).encode()
