"""The worked scenario of docs/adding-a-scenario.md, run from the page itself."""

import re
from pathlib import Path

from game.entry import Entry

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-scenario.md"
exec(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1])

RACE = {"race": Entry(f"{__name__}:Race")}
