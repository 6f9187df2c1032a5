"""Bakes maps/desert/ and the camp rescue's key art."""

from assets.generators.desert import key_art, oasis, ruins, sand, tents
from assets.generators.paint import ART, MAPS
from assets.generators.paint.tilesets import save, write_collection, write_ground


def main() -> None:
    folder = MAPS / "desert"
    write_ground(folder / "sand.tsx", sand.ground(), fine=False)
    terrain = [*tents.tiles(), *ruins.tiles(), *sand.dunes(), oasis.tile()]
    write_collection(folder / "terrain.tsx", terrain)
    save(key_art.cover(), ART / "covers" / "kidnap.jpg")
    save(key_art.backdrop(), ART / "backdrops" / "kidnap.png")


if __name__ == "__main__":
    main()
