"""Maps to upload, and a seat's way of asking for them."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image, ImageChops

MAGENTA = (255, 0, 255)
ABBEY = """
name = "The abbey"
distance = 2
doors = [{ points = [[8, 3], [8, 4]] }]
corridors = [{ points = [[2.5, 5.5], [2.5, 9.5]] }]
labels = [{ name = "Altar", at = [4, 2] }]
markers = [{ name = "Trap", at = [3, 3], hidden = true }]
starts = { wren = [2.5, 2.5], Odile = [10.5, 2.5] }

[[rooms]]
name = "Nave"
at = [1, 1]
size = [7, 5]

[[rooms]]
name = "Crypt"
points = [[8, 1], [13, 1], [13, 5], [8, 6]]
hidden = true
"""


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def painted(size=(1100, 600), secret=None, *, grain=False, colour=MAGENTA):
    """A green PNG with a magenta box. With grain it has too many colours to be kept exactly."""
    image = Image.new("RGB", size, (40, 120, 40))
    if grain:
        noise = Image.frombytes("RGB", (100, 100), Random(1).randbytes(30_000)).resize(size)
        image = Image.blend(image, noise, 0.1)
    if secret:
        image.paste(colour, secret)
    image.save(saved := BytesIO(), "PNG", compress_level=1)
    return saved.getvalue()


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def has_magenta(data, least=25):
    """By default, even a tinge of it."""
    red, green, blue = opened(data).split()
    return ImageChops.subtract(ImageChops.darker(red, blue), green).getextrema()[1] > least


def universal_vtt(**changes):
    """Two rooms, 4 and 6 cells wide, with a door between them, cropped from a larger canvas."""

    def line(*points):
        return [{"x": x + 40, "y": y + 20} for x, y in points]

    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 40, "y": 20},
            "map_size": {"x": 12, "y": 6},
            "pixels_per_grid": 256,
        },
        "line_of_sight": [
            line((5, 2), (5, 1), (1, 1), (1, 5), (5, 5), (5, 3)),
            line((5.05, 1), (11, 1), (11, 5), (5, 5)),
            line((-30, -10), (-20, -10)),
        ],
        "portals": [{"position": {"x": 0, "y": 0}, "bounds": line((5, 2), (5, 3)), "closed": True}],
        "lights": [],
        "image": b64encode(painted((600, 300), (300, 100, 500, 200))).decode(),
    } | changes


def as_file(plain):
    return json.dumps(plain).encode()


class MapOf:
    """One scene's map, as one seat asks for it."""

    def __init__(self, seat, scene=None):
        self.seat, self.scene = seat, scene or list(seat.get("/view")["scenes"])[-1]
        self.path = f"/scenes/{self.scene}/map"

    def ask(self, method, path="", **body):
        return self.seat.ask(method, self.path + path, **body)

    def do(self, method, path="", **body):
        return self.seat.do(method, self.path + path, **body)

    def refused(self, method, path="", **body):
        return self.seat.refused(method, self.path + path, **body)

    def get(self, path=""):
        return self.do("GET", path)

    def upload(self, data, query=""):
        return self.seat.served.browser().put(
            f"/api/tables/{self.seat.table}{self.path}?{query}",
            content=data,
            headers={"authorization": f"Bearer {self.seat.token}"},
        )

    def hide(self, corners, name="", hidden=True):
        return self.do("POST", "/areas", name=name, points=box(*corners), hidden=hidden)["id"]

    def reveal(self, area):
        self.do("PATCH", f"/areas/{area}", hidden=False)

    def put(self, who, x, y):
        self.do("POST", "/moves", tokens={who: [x, y]})

    def picture(self):
        return self.ask("GET", "/picture").raise_for_status().content

    def sees(self, x, y):
        return opened(self.picture()).getpixel((x, y))[1] > 50

    @property
    def tokens(self):
        return {it["name"]: (it["x"], it["y"]) for it in self.get()["tokens"]}


def next_of(socket, kind):
    return next(news[kind] for news in iter(socket.receive_json, None) if kind in news)
