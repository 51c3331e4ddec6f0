"""The Abilities, as terms to tap."""

from tableside.games.six_hs.model.abilities import BOOK

TERMS = {
    "abilities": {it.name: it.reads() for it in BOOK.values() if not it.fantastic},
    "fantastic": {
        it.name: f"A Fantastic Ability. {it.reads()}" for it in BOOK.values() if it.fantastic
    },
}
