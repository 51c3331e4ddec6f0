"""A draft's characters who stand in a hidden part of its map wait offstage until it is revealed."""

from typing import Any

from tableside.engine.cast import Reveal
from tableside.engine.on_map import OnMap
from tableside.engine.play import Play
from tableside.engine.roster import Scene


def _is_in_fog(play: Play[Any], scene: Scene, who: str) -> bool:
    ground = play.grounds.get(scene.id)
    return bool(ground and (spot := ground.spot(who)) and ground.is_hidden(spot))


def hold_back_in_fog(play: Play[Any], scene: Scene, whos: list[str]) -> None:
    """Of those who are about to be revealed."""
    waiting = [who for who in whos if _is_in_fog(play, scene, who)]
    scene.in_fog = [*scene.in_fog, *waiting]
    scene.held_back = sorted({*scene.held_back, *waiting})


def follow_maps(play: Play[Any], says: OnMap[Any]) -> None:
    """Bring the state into line with the maps, after any change to either."""
    uncovered = []
    for scene in (it for it in play.state.open_scenes if it.in_fog):
        waiting = [it for it in scene.in_fog if it in scene.present and it in scene.held_back]
        waiting = [who for who in waiting if play.state.character(who).hidden]
        scene.in_fog = [who for who in waiting if _is_in_fog(play, scene, who)]
        for who in (it for it in waiting if it not in scene.in_fog):
            scene.held_back.remove(who)
            Reveal(who=who).apply(play)
            uncovered.append(who)
    says.follow(play, uncovered)
