"""Bakes the space map's pictures and tileset. Its layout is edited in maps/space.tmx."""

from assets.generators.paint import ART, MAPS
from assets.generators.paint.tilesets import save
from assets.generators.space import hexes, key_art, sky


def main() -> None:
    hexes.bake(MAPS / "space")
    save(sky.board_sky().image(), ART / "nebula.jpg", quality=93)
    save(key_art.cover().image(), ART / "covers" / "freighter.jpg")
    save(key_art.backdrop().image(), ART / "backdrops" / "freighter.png")


if __name__ == "__main__":
    main()
