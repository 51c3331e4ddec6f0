"""Small adventures as files, and tables that play them."""

from tableside.files.adventures.reading import read_adventure
from tableside.files.pages.vault import VaultFile
from tests.support.journal import send, zipped
from tests.support.serving import ApiSeat

SMALL = {
    "adventure.toml": """format = 1
game = "fast"
title = "The Bell"
pitch = "Somebody has rung it."
content = ["Heights"]

[[clocks]]
name = "Dawn"
segments = 2
full = { tell = "The sun is up.", remember = "late" }

[[endings]]
name = "Silence"
also = [{ needs = "late", tell = "Everybody saw." }]
""",
    "heroes.toml": """[[heroes]]
name = "Zoë"
like = "Rogue"
secret = "You rang it."

[[heroes]]
name = "Bo"
like = "Fighter"
""",
    "cast.toml": """[[cast]]
name = "The Abbot"
wants = "The clapper back."
disguise = { name = "A beggar" }
sheet = { armor = { by_players = [1, 2, 3, 4] } }

[[cast]]
name = "Rat"
like = "Small Predator"
count = { by_players = [1, 2, 3, 4] }
""",
    "scenes/2 gate.toml": """title = "The gate"
opening = "It is shut."
cast = "the abbot"

[[ways]]
do = "Pick the lock"
roll = { ability = "cunning", against = "Easy" }
success = { read = "The hinge", give = "Letter", go = "The tower" }

[ways.failure]
tell = "@The Abbot: Allow me."
turn = { Dawn = 2 }

[[ways]]
do = "Knock"
unmask = "The Abbot"
go = "The tower"
""",
    "scenes/2 gate.md": "The GM’s page.\n\n> [!secret] The hinge\n> It was oiled today.\n",
    "scenes/10 tower.toml": """title = "The tower"
cast = "Rat"

[map]
rooms = [
  { name = "Stair", at = [1, 1], size = [5, 5] },
  { name = "Loft", at = [6, 1], size = [5, 5], hidden = true },
]
starts = { party = [1.5, 1.5], Rat = [7.5, 2.5] }

[[ways]]
do = "Climb"
encounter = "Rats"

[[encounters]]
name = "Rats"
reveal = "Loft"
moves = { move = "start_fight", whos = ["@party", "@Rat"] }
won = { end = "Silence" }
lost = { end = "Silence" }
""",
    "Handouts/Letter.md": "Dear Abbot, stop.",
}


def changed(path, old, new):
    assert old in SMALL[path]
    return SMALL | {path: SMALL[path].replace(old, new, 1)}


def read(files):
    data = {path: it.encode() if isinstance(it, str) else it for path, it in files.items()}
    return read_adventure(VaultFile(path, lambda n, it=it: it[:n]) for path, it in data.items())


def add(gm, files=SMALL):
    data = files if isinstance(files, bytes) else zipped(files)
    return send(gm, "POST", "/adventure/imports", content=data)


def start(served, **body):
    answer = served.browser().post("/api/tables", json=body)
    assert answer.is_success, answer.text
    return ApiSeat(served, answer.json())


def steps(seat):
    return {step["label"]: step for step in seat.get("/adventure")["steps"]}


def take(seat, label, **fields):
    seat.do("POST", "/adventure/steps", step=steps(seat)[label]["id"], **fields)
