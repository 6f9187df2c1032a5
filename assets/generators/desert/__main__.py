"""Bakes maps/desert/."""

from assets.generators.desert import oasis, ruins, sand, tents
from assets.generators.paint import MAPS
from assets.generators.paint.tilesets import write_collection, write_ground


def main() -> None:
    folder = MAPS / "desert"
    write_ground(folder / "sand.tsx", sand.ground())
    terrain = [*tents.tiles(), *ruins.tiles(), *sand.dunes(), oasis.tile()]
    write_collection(folder / "terrain.tsx", terrain)


if __name__ == "__main__":
    main()
