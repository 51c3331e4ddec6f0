"""A chase in progress, as data."""

from pydantic import Field

from tableside.games.six_hs.model.characters import Count
from tableside.plugin import Model, Name


class Runner(Model):
    """What one of those in a chase has settled for all its rounds."""

    background: int = 0
    waits: bool = False  # nobody else throws for them


class Chase(Model):
    id: str
    title: Name
    attackers: list[str]
    defenders: list[str]
    race: bool = False  # to one finish, rather than after the Defenders
    goal: int = Field(ge=1)
    attackers_score: Count = 0
    defenders_score: Count = 0
    plans: dict[str, Runner] = Field(default_factory=dict)

    def runner(self, who: str) -> Runner:
        return self.plans.get(who) or Runner()

    @property
    def runners(self) -> list[str]:
        return [*self.attackers, *self.defenders]

    @property
    def winners(self) -> list[str]:
        if self.attackers_score >= self.goal:
            return self.attackers
        return self.defenders if self.defenders_score >= self.goal else []

    def can_lose_ground(self, who: str) -> bool:
        score = self.attackers_score if who in self.attackers else self.defenders_score
        return score > 0 and not self.winners

    def score(self, who: str, points: int) -> None:
        if who in self.attackers:
            self.attackers_score = max(0, self.attackers_score + points)
        else:
            self.defenders_score = max(0, self.defenders_score + points)
