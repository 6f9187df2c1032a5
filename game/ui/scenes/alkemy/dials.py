"""What the sandbox may set on a miniature."""

from game.rules.alkemy.miniatures import Miniature
from game.ui.scenes.dials import Dial, field_dial

SWITCH = (False, True)


def miniature_dials(miniature: Miniature) -> list[Dial]:
    profile = miniature.profile
    dials = [
        field_dial("Damage", miniature, "damage", range(sum(profile.life))),
        field_dial("Action points", miniature, "ap", range(profile.ap + 1)),
        field_dial("Activated", miniature, "activated", SWITCH),
        field_dial("Down", miniature, "down", SWITCH),
    ]
    if profile.alchemy is not None:
        dials += [
            field_dial("Concentration", miniature, "concentration", range(5)),
            field_dial("Components", miniature, "components", range(13)),
            field_dial("Stones", miniature, "stones", range(profile.alchemy.stones + 1)),
        ]
    return dials
