"""Bakes maps/house/, which both sizes of the house share, the window's chest and the key art."""

from assets.generators.house import chest, floors, furniture, key_art, walls
from assets.generators.paint import ART, MAPS
from assets.generators.paint.tilesets import save, write_collection, write_ground


def main() -> None:
    folder = MAPS / "house"
    write_ground(folder / "floors.tsx", floors.sheet())
    fittings = [chest.tile(), *walls.tiles(), *floors.rugs(), *furniture.tiles()]
    write_collection(folder / "fittings.tsx", fittings)
    save(chest.picture(192), ART / "chest.png")
    save(key_art.cover(), ART / "covers" / "chests.jpg")
    save(key_art.backdrop(), ART / "backdrops" / "chests.png")


if __name__ == "__main__":
    main()
