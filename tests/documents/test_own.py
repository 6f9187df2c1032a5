import pytest

from game.documents import read_own, read_toml
from game.resources import ASSETS
from game.rules.alkemy.profiles import Profile
from game.rules.knight_hawks.fleets import Figures
from game.rules.knight_hawks.tables import DATA, _Tables
from game.rules.mordheim.gear import _Armoury
from game.rules.mordheim.injuries import Campaign
from game.rules.mordheim.rosters import WarbandList
from game.scenarios.chests.spoils import Tables

OWN = {
    ASSETS / "alkemy" / "profiles.toml": dict[str, Profile],
    ASSETS / "mordheim" / "campaign.toml": Campaign,
    ASSETS / "mordheim" / "gear.toml": _Armoury,
    ASSETS / "mordheim" / "lists.toml": dict[str, WarbandList],
    ASSETS / "mordheim" / "spoils.toml": Tables,
    DATA / "classes.toml": dict[str, Figures],
    DATA / "tables.toml": _Tables,
}


@pytest.mark.parametrize("path", OWN, ids=lambda it: it.name)
def test_the_games_own_tables_need_no_mending(path):
    assert read_own(path, OWN[path]) == read_toml(path, OWN[path])
