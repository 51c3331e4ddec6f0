import pytest

import tableside
from tableside.engine import Refused
from tableside.forecast.balance import Search
from tableside.forecast.plans import stage
from tests.forecast.support import BRAWL, plan


def balanced(workers, label, chance, runs):
    brawl = plan(BRAWL)
    (dial,) = (each.key for each in stage(brawl).dials if each.label == label)
    search = Search(workers, brawl, dial, chance, runs, 0)
    assert search.report() is None
    for _ in search.steps():
        pass
    return search.report()


def test_the_setting_found_is_the_one_whose_exact_chance_is_nearest(workers):
    def exact(points):
        return tableside.odds("3d6 v 3d6", game="fast", hp=(6, points)).chances["fight"]

    nearest = min(range(1, 30), key=lambda points: abs(exact(points) - 0.7))
    found = balanced(workers, "Hit points of Convict", 0.7, 160)
    assert abs(int(found.setting) - nearest) <= 1
    assert found.forecast.runs == 160
    assert f"of Convict: {found.setting}. That comes nearest to 70%, at" in found.summary


def test_a_chance_beyond_the_dial_gets_its_end_and_a_warning(workers):
    found = balanced(workers, "Number of Convict", 0.95, 40)
    assert found.setting == "1"
    assert found.summary.endswith("This dial gets no closer; another may.")


def test_an_unknown_dial_is_refused_with_the_known_ones(workers):
    with pytest.raises(Refused, match="It has: number"):
        Search(workers, plan(BRAWL), "luck", 0.5, 10, 0)
