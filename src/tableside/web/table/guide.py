"""What a page shows of adventures, beside what its seat may know of the table's own."""

from urllib.parse import quote

from tableside.engine import Seat
from tableside.engine.ready_made import ReadyCard
from tableside.files.adventures.format import Outline
from tableside.files.adventures.library import installed_adventures
from tableside.service import LiveTable
from tableside.service.adventures.guide import Guide
from tableside.service.aids.oracle import PROMPTS


class GuideView(Guide):
    prompts = PROMPTS

    def __init__(self, live: LiveTable, seat: Seat) -> None:
        super().__init__(live, seat)
        self._game, self._api = live.game.key, f"/api/tables/{live.info.id}"

    @property
    def on_offer(self) -> dict[str, Outline]:
        installed = installed_adventures().items()
        return {key: it.outline for key, it in installed if it.outline.game == self._game}

    def face_url(self, card: ReadyCard) -> str:
        for number, hero in self.heroes.items():
            if hero.name == card.name:
                return f"{self._api}/adventure/heroes/{number}/face?v={card.face}"
        return f"/games/{self._game}/face?of={quote(card.name)}"
