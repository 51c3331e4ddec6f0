"""What one seat's page shows a learner: whom they could play, and why a move is missing."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from tableside.engine import Game, Offer, Offers, State
from tableside.engine.hints import SoughtMove
from tableside.engine.ready_made import ReadyCard

_NOT_NOW = "That is not on offer now."


class OfferedCard(NamedTuple):
    card: ReadyCard
    offer: Offer
    face_url: str


class Missing(NamedTuple):
    label: str
    reason: str


class LearningView:
    """Every reason comes from a guard, which is given this seat's view alone."""

    def __init__(self, game: Game[Any], view: State[Any], offers: Offers[Any]) -> None:
        self._game, self._view, self._offers = game, view, offers

    def ready_cards(self) -> list[OfferedCard]:
        """Of those who are not at the table yet."""
        game, offers = self._game, self._offers
        if not game.ready_made and "take_ready_made" in game.moves_by_slug:
            return [
                OfferedCard(ReadyCard(name=it.label, payload=it.payload, hook=it.hint), it, "")
                for it in offers.all("take_ready_made")
            ]
        taken = {each.name for each in self._view.characters.values() if not each.hidden}
        return [
            OfferedCard(card, offer, f"/games/{game.key}/face?of={quote(card.name)}")
            for card in game.ready_made
            if card.name not in taken and (offer := self._offer(**card.payload))
        ]

    def _offer(self, move: str, **subject: Any) -> Offer | None:
        return self._offers.one(move, **subject)

    def why_not(self, move: str, /, **subject: Any) -> str:
        """Empty if the move is on offer."""
        if self._offers.one(move, **subject):
            return ""
        sought = self._sought.get(move)
        return self._offers.refusal(move, **subject) or (sought.needs if sought else _NOT_NOW)

    @property
    def _sought(self) -> dict[str, SoughtMove]:
        """A game that lists none is taken to mean each move that a character makes alone."""
        return self._game.hints.sought or {
            slug: SoughtMove(label=slug.replace("_", " ").capitalize(), needs=_NOT_NOW)
            for slug, kind in self._game.moves_by_slug.items()
            if not (kind.gm_only or kind.housekeeping)
            and [name for name, it in kind.model_fields.items() if it.is_required()] == ["who"]
        }

    def _why_not_by(self, move: str, sought: SoughtMove, who: str) -> str:
        return self.why_not(move, **({sought.by: who} if sought.by else {}))

    def why_no_roll(self, who: str) -> str:
        """Why a character cannot make the game's ordinary roll, if they cannot."""
        first = next(iter(self._game.hints.sought.items()), None)
        return self._why_not_by(*first, who) if first else ""

    def missing(self, who: str) -> list[Missing]:
        """The moves that a character cannot make now."""
        return [
            Missing(sought.label, reason)
            for move, sought in self._sought.items()
            if not sought.at and (reason := self._why_not_by(move, sought, who))
        ]

    def missing_at(self, target: str, who: str, aimed: Sequence[Offer]) -> list[Missing]:
        """The moves that a character cannot aim at another, given those that they can."""
        offered, found = {offer.move for offer in aimed}, []
        for move, sought in self._sought.items():
            if sought.aims and move not in offered:
                subject = {sought.at: target} if sought.at else {sought.by: who}
                reason = self._offers.refusal(move, **subject) or sought.aims
                found.append(Missing(sought.label, reason))
        return found
