"""Whatever is imported, or typed as dice, gets an answer or a refusal. `make fuzz` runs longer."""

import json
import os
from contextlib import closing, suppress
from random import Random

import pytest

import tableside
from tableside import registry
from tableside.dice.errors import DiceError
from tests.support.serving import Served

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
STRANGE = (
    None,
    True,
    -1,
    0,
    7,
    10**30,
    1.5,
    "",
    "gm",
    "\0",
    "\ud800",
    "x" * 300,
    [],
    [[]],
    {},
    {"": 1},
)
WORDS = (
    *[
        "0",
        "1",
        "2",
        "3",
        "6",
        "10",
        "99",
        "1000000",
        "d",
        "d",
        "d",
        "dc",
        "dF",
        "d%",
        "k",
        "kh",
        "kl",
        "dl",
        "dh",
        "!",
        "!!",
        "r",
        "ro",
        "bump",
        "cs",
        "cf",
        "min",
        "max",
    ],
    *[
        "+",
        "-",
        "*",
        "/",
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        ",",
        ".",
        ":",
        "v",
        "=",
        "<",
        ">",
        ">=",
        "<=",
        "#",
        "median",
        "x",
        "head",
        "²",
        "−",
        "🎲",
    ],
    *(" ", "\0", "\ud800"),
)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(data, random):
    if random.random() < 0.1:
        at = random.randrange(len(data))
        return data[:at] + random.randbytes(2) + data[at + random.randrange(4) :]
    found = list(places(file := json.loads(data)))
    (holder, key), (other, its_key) = random.sample(found, 2)
    match random.randrange(4):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(other[its_key]))
        case _:
            holder[key] = random.choice(STRANGE)
    return json.dumps(file).encode()


@pytest.mark.parametrize("game", registry.installed())
def test_a_damaged_file_is_refused_or_plays(game, tmp_path):
    random = Random(game)
    with closing(Served(tmp_path / "t.db")) as served:
        gm, browser = served.demo(game)["gm"], served.browser()
        browser.get(f"/host/{served.site.host_key}")  # the host has no rate limit
        table = gm.ask("GET", "/export").content
        character = gm.ask("GET", f"/characters/{gm.live.table.state.cast[0].id}/export").content
        for _ in range(ROUNDS):
            answer = browser.post("/api/imports", content=damaged(table, random))
            assert answer.status_code in (201, 422)
            access = answer.json() if answer.is_success else {"table": gm.table, "token": gm.token}
            api, headers = (
                f"/api/tables/{access['table']}",
                {"authorization": f"Bearer {access['token']}"},
            )
            data = damaged(character, random)
            answer = browser.post(f"{api}/characters/imports", content=data, headers=headers)
            assert answer.status_code in (201, 422)
            for path in ("/offers", "/export", "/story"):
                assert browser.get(api + path, headers=headers).status_code == 200


@pytest.mark.parametrize("game", [None, *registry.installed()])
def test_any_text_is_rolled_or_refused_as_dice(game):
    random, rolled = Random(str(game)), 0
    for _ in range(50 * ROUNDS):
        text = random.choice(("", "d6", "2d6", "3d8")) + "".join(
            random.choices(WORDS, k=random.randrange(6))
        )
        with suppress(DiceError):
            tableside.roll(text, game=game, seed=1)
            rolled += 1
            if (odds := tableside.odds(text, game=game)).seconds < 0.01:
                odds.table(20)
    assert 0 < rolled < 50 * ROUNDS
