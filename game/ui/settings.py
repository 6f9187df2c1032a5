"""The player's settings, which persist."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from game.engine.errors import BadInput
from game.engine.records import Record
from game.engine.saves import write_whole
from game.resources import user_folder


class Settings(Record, frozen=True):
    scale: Annotated[int, Meta(ge=50, le=115)] = 100
    """The interface's size, in percent."""
    full_screen: bool = False
    speed: Annotated[float, Meta(ge=0.25, le=100)] = 1.0
    reduced_motion: bool = False
    volume: Annotated[int, Meta(ge=0, le=100)] = 60


def settings_file() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> Settings:
    path = settings_file()
    try:
        return msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(
            f"{path} cannot be read ({error}). It is left as it is, and settings will not be kept "
            "until it is mended or deleted."
        ) from error


def save_settings(settings: Settings) -> None:
    write_whole(settings_file(), msgspec.json.format(msgspec.json.encode(settings)))
