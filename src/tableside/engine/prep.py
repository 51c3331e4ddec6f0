"""Encounters that wait, unseen, in a scene: the move that starts one, with its form filled in."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from tableside.engine.asks import Choices
from tableside.engine.fog import hold_back_in_fog
from tableside.engine.game_moves import GameMove, PreparedGame
from tableside.engine.model import Refused, require
from tableside.engine.moves import Offer
from tableside.engine.offers import Filled, Offers, Payload
from tableside.engine.play import Play
from tableside.engine.roster import Cue, Scene
from tableside.engine.seats import GM, Seat
from tableside.engine.state import State

AnyState = State[Any]


def revealing(state: AnyState, whos: Iterable[str]) -> dict[str, Any]:
    """The characters, as they would be with these revealed."""
    hidden = (each for each in map(state.character, whos) if each.hidden)
    return state.characters | {it.id: it.model_copy(update={"hidden": False}) for it in hidden}


def _staged(game: PreparedGame, state: AnyState, scene: Scene) -> AnyState:
    """The table as it would be with this scene just opened, and nothing else under way."""
    everyone = revealing(state, scene.present)
    return state.showing(
        **game.carrier.set_up(state),
        characters={who: everyone[who] for who in scene.present} | everyone,  # preselected first
        scenes={scene.id: scene.model_copy(update={"hidden": False})},
    )


def _joining(state: AnyState, ask: Choices, chosen: list[Any], newcomers: list[str]) -> list[str]:
    """The newcomers whom a list takes by default, or all of them if it held the whole party."""
    able = [who for who in newcomers if who in ask.values]
    party = {it.id for it in state.cast if not it.is_npc and it.id in ask.values} - set(able)
    joining = [who for who in able if who in ask.preselected or (party and party <= set(chosen))]
    return joining if ask.most is None else joining[: max(0, ask.most - len(chosen))]


def _mended(
    state: AnyState, offers: Offers[Any], payload: Payload, newcomers: Iterable[str]
) -> dict[str, Any]:
    """With those who came since, less whoever has dropped out and any unasked answer."""
    mended, unplaced = dict(payload), list(dict.fromkeys(newcomers))
    for answer in payload.values():
        named = answer if isinstance(answer, list) else [answer]
        unplaced = [who for who in unplaced if who not in named]
    while True:
        offer = offers.preview(mended).offer
        for ask in offer.asks:
            chosen = mended.get(ask.name)
            if isinstance(ask, Choices) and isinstance(chosen, list):
                staying = [each for each in chosen if each in ask.values]
                joining = _joining(state, ask, staying, unplaced)
                unplaced = [who for who in unplaced if who not in joining]
                mended[ask.name] = staying + joining
                if mended[ask.name] != chosen and ask.leads:
                    break
        else:
            return offer.payload | {a.name: mended[a.name] for a in offer.asks if a.name in mended}


def _accepted(
    game: PreparedGame, state: AnyState, seat: Seat, scene: Scene, cue: Cue
) -> Filled[Any]:
    require(cue.payload.get("move") in game.encounters, "That is no encounter.")
    offers, waiting = Offers(game, state, seat), state.still_held(scene)

    def without_those(answer: Any) -> Any:
        return [it for it in answer if it not in waiting] if isinstance(answer, list) else answer

    payload = {name: without_those(answer) for name, answer in cue.payload.items()}
    return offers.accept(_mended(state, offers, payload, without_those(cue.newcomers)))


def start_cues(game: PreparedGame, play: Play[AnyState], scene: Scene) -> None:
    """One that cannot start now, as while another fight is on, goes on waiting."""
    for key, cue in list(scene.cues.items()):
        try:
            filled = _accepted(game, play.state, play.seat, scene, cue)
        except Refused as refusal:
            play.say(f"“{cue.label}” is still waiting. {refusal}", to=[GM])
        else:
            del scene.cues[key]
            filled.move.apply(play)


class _OnCue(GameMove):
    gm_only = housekeeping = True
    scene: str
    cue: str

    @classmethod
    def candidates(cls, view: AnyState, seat: Seat) -> Iterable[Self]:
        return [
            cls(scene=scene.id, cue=key) for scene in view.scenes.values() for key in scene.cues
        ]

    def saved(self, state: AnyState) -> Cue:
        cues = state.scene(self.scene).cues
        require(self.cue in cues, "That is not waiting in this scene.")
        return cues[self.cue]


class Prepare(_OnCue):
    """Asks what the encounter's own move would, were the scene open."""

    answers: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def _kinds(cls, view: AnyState, seat: Seat, scene: Scene) -> Iterator[tuple[str, Payload]]:
        staged = _staged(cls.game, view, scene)
        for slug in cls.game.encounters:
            for each in cls.game.moves_by_slug[slug].candidates(staged, seat):
                subject = each.model_dump(exclude_unset=True)
                if all(it in scene.present for it in subject.values() if it in view.characters):
                    yield " ".join([slug, *map(str, subject.values())]), {"move": slug, **subject}

    @classmethod
    def candidates(cls, view: AnyState, seat: Seat) -> Iterable[Self]:
        scenes = view.scenes.values()
        return [cls(scene=it.id, cue=key) for it in scenes for key, _ in cls._kinds(view, seat, it)]

    def _filled(self, view: AnyState, seat: Seat) -> Filled[Any]:
        scene = view.scene(self.scene)
        if not (kind := dict(self._kinds(view, seat, scene)).get(self.cue)):
            raise Refused("That cannot be prepared for this scene.")
        offers = Offers(self.game, _staged(self.game, view, scene), seat)
        if not (cue := scene.cues.get(self.cue)):
            return offers.preview({**self.answers, **kind})
        saved = _mended(view, offers, cue.payload, cue.newcomers)
        return offers.preview(_mended(view, offers, {**saved, **self.answers, **kind}, ()))

    def offer(self, view: AnyState, seat: Seat) -> Offer:
        filled = self._filled(view, seat)
        inner = filled.offer
        about = (view.name(each) for each in inner.subject.values() if each in view.characters)
        asks = [
            replace(ask, name=f"answers.{ask.name}", default=filled.answers[ask.name])
            for ask in inner.asks
        ]
        return Offer(": ".join([inner.label, *about]), asks, verb="Keep it ready", hint=inner.hint)

    def apply(self, play: Play[AnyState]) -> None:
        scene, inner = play.state.scene(self.scene), self._filled(play.state, play.seat).offer
        label = self.offer(play.state, play.seat).label[:200]
        payload = inner.payload | self.answers
        scene.cues[self.cue] = Cue(label=label, payload=payload, throws=inner.throws)
        play.say(f"Ready in “{scene.title}”: {label}.", to=[GM])


class DropCue(_OnCue):
    def offer(self, view: AnyState, seat: Seat) -> Offer:
        self.saved(view)
        return Offer("Remove")

    def apply(self, play: Play[AnyState]) -> None:
        scene = play.state.scene(self.scene)
        play.say(f"No longer ready in “{scene.title}”: {scene.cues.pop(self.cue).label}.", to=[GM])


class StartCue(_OnCue):
    """In a scene that is open already. Hidden characters who take part are revealed."""

    def _lurking(self, state: AnyState) -> list[str]:
        cue, scene = self.saved(state), state.scene(self.scene)
        answers = (*cue.payload.values(), cue.newcomers)
        named = [it for each in answers for it in (each if isinstance(each, list) else [each])]
        hidden = (who for who in scene.present if state.character(who).hidden)
        return [who for who in hidden if who in named and who not in scene.held_back]

    def offer(self, view: AnyState, seat: Seat) -> Offer:
        require(not view.scene(self.scene).hidden, "Open its scene, and it starts.")
        cue = self.saved(view)
        then = view.model_copy(update={"characters": revealing(view, self._lurking(view))})
        _accepted(self.game, then, seat, view.scene(self.scene), cue)
        return Offer(f"{cue.label}, as prepared", throws=cue.throws)

    def apply(self, play: Play[AnyState]) -> None:
        state, play.showed_secret = play.state, True
        hold_back_in_fog(play, state.scene(self.scene), self._lurking(state))
        for who in (lurking := list(self._lurking(state))):
            state.character(who).hidden = False
        play.introduce(lurking)
        scene = state.scene(self.scene)
        _accepted(self.game, state, play.seat, scene, scene.cues.pop(self.cue)).move.apply(play)


MOVES = (Prepare, DropCue, StartCue)
