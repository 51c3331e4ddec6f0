"""The catalogue's Abilities, Lifestyles and added Stats, as terms to tap."""

from tableside.games.humanity_blessed.model.catalogue import CATALOGUE, Lifestyle
from tableside.games.humanity_blessed.rules.ability import ABILITIES
from tableside.plugin import listed


def _lifestyle(it: Lifestyle) -> str:
    if not it.overcharges:
        return f"A Lifestyle to start with. {it.about}."
    stats = listed(map(str.title, it.overcharges))
    return f"A Lifestyle from the Session Shop, which overcharges {stats}. {it.about}."


TERMS = {
    "abilities": {it.name: f"An Ability. {it.text}" for it in ABILITIES.values()},
    "building": {
        **{key.title(): _lifestyle(it) for key, it in CATALOGUE.lifestyles.items()},
        **{it.name: f"A Value System. {it.about}." for it in CATALOGUE.values.values()},
    },
    "added-stats": {
        it.name: f"An extra Stat that some tables use. {it.scope}."
        for it in CATALOGUE.added_stats.values()
    },
}
