"""The odds and stakes of an attack, in the few words that fit on its button."""

from tableside.games.script.dice import odds
from tableside.games.script.dice.judge import written
from tableside.games.script.model.roll import Roll
from tableside.games.script.model.state import State
from tableside.games.script.rules import pools
from tableside.plugin.odds import whole_percent


def of_attack(view: State, roll: Roll) -> str:
    ready = pools.prepared(view, roll)
    check, held = ready.check, pools.points(view, ready)
    plain = odds.chances(check).complete
    pushed = odds.with_pushing(check, sum(it for purse, it in held.items() if purse != "health"))
    told = f"{written(check.difficulty, roll.risk)} · {whole_percent(plain)} to hit"
    told += f" for {ready.damage_pool}"
    return f"{told}, {whole_percent(pushed)} if you push" if pushed > plain else told
