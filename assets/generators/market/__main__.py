"""Bakes the market's pictures and tilesets. Its layout is edited in maps/market.tmx."""

from assets.generators.market import key_art, tiles
from assets.generators.market.paving import paving
from assets.generators.paint import ART, FINE, MAPS
from assets.generators.paint.tilesets import save, write_collection, write_ground

GROUND_TILE = 192, 192


def main() -> None:
    folder = MAPS / "market"
    write_ground(folder / "ground.tsx", paving().image(FINE), GROUND_TILE)
    write_collection(folder / "scenery.tsx", tiles.scenery())
    write_collection(folder / "lanterns.tsx", tiles.lanterns())
    save(key_art.cover().image(), ART / "covers" / "market.jpg")
    save(key_art.backdrop().image(), ART / "backdrops" / "market.png")


if __name__ == "__main__":
    main()
