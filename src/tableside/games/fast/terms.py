"""The catalogue's gear, powers, traits and ships' systems, as terms to tap."""

from tableside.games.fast.model.catalogue import GEAR, POWERS, TABLES, TRAITS
from tableside.games.fast.model.summaries import gear_summary

TERMS = {
    "equipment": {it.name: f"Gear: {gear_summary(it)}" for it in GEAR.values()},
    "powers": {it.name: f"A power. {it.summary}" for it in POWERS.values()},
    "creatures": {it.name: f"A creature’s trait. {it.summary}" for it in TRAITS.values()},
    "starships": {it.name: f"A ship’s system. {it.summary}" for it in TABLES.systems.values()},
}
