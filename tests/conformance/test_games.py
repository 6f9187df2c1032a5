import pytest

from game.catalog import CATALOG
from game.engine.dice import derive_seed
from tests.conformance import checks, geometry
from tests.conformance.games import PLAYER, SEEDS, SET_UPS, Played

CHECKS = (
    checks.ending,
    checks.wording,
    checks.refusals,
    checks.leaving,
    checks.saving,
    checks.secrets,
    checks.whispers,
    geometry.paths,
    geometry.bases,
)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_a_seeded_game_conforms(set_up, seed):
    request = set_up.request(derive_seed(str(set_up), seed))
    game = Played(CATALOG[set_up.scenario], request, PLAYER or set_up.player)
    found = {check.__name__: list(dict.fromkeys(check(game))) for check in CHECKS}
    faults = [f"{name}: {fault}" for name, faults in found.items() for fault in faults[:6]]
    assert not faults, "\n".join([f"{request}:", *faults])
    assert any(event.path for event in game.match.history.events())
    if set_up.scenario == "kidnap":
        assert checks.hides_something(game)
