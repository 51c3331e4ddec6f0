"""The random bot, kept to one encounter, as the baseline for the sensible ones.

Given every offer, it would rebuild its sheet or call rolls off, and lose to anything. So it picks
among the moves of the encounter only, and leaves numbers, which are the GM's to say, alone.
"""

from random import Random

from tableside.engine import Number, Prompt, Refused
from tableside.forecast.plans import Plan, stage
from tableside.forecast.runs import play_out

MOVES = {
    "fast": "attack run end_turn answer late_token knock_back pay_for_power push ram open_fire",
    "humanity-blessed": "declare sit_out team_up carry_on act answer throw spark help take_aid",
    "sapphics": "pick_pool raise invoke redirect choose ease",
    "script": "attack enemy_attacks breather name_next lock_in throw take_push push_die",
    "six-hs": "chase_round throw help curse",
}


class RandomPlayer:
    def __init__(self, game: str, seed: int) -> None:
        self._moves, self._random = [*MOVES[game].split(), "pass"], Random(seed)

    def __call__(self, prompt: Prompt) -> dict | None:
        offers = prompt.offers
        kinds = [found for move in self._moves if (found := offers.all(move))]
        if not kinds:
            return None
        payload, answered = self._random.choice(self._random.choice(kinds)).payload, set()
        while asks := [a for a in offers.preview(payload).offer.asks if a.name not in answered]:
            answered.add(asks[0].name)
            if not isinstance(asks[0], Number):
                payload[asks[0].name] = asks[0].sample(self._random)
        try:
            return offers.accept(payload).payload
        except Refused:
            return None


def wins(plan: Plan, runs: int, *, at_random: bool) -> int:
    """Of the party, against the sensible bots."""
    staged = stage(plan)
    players = (RandomPlayer(plan.game, n) if at_random else None for n in range(runs))
    return sum(bool(play_out(staged, 0, n, None, each).won) for n, each in enumerate(players))
