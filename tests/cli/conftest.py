import json
from typing import NamedTuple

import pytest

from game.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def complaint(self):
        """The one message that bad input earns."""
        assert (self.status, self.out, self.err[:11]) == (2, "", "sandtable: ")
        return self.err


@pytest.fixture
def sandtable(capfd, tmp_path, monkeypatch):
    """Runs a command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return Ran(stop.value.code or 0, *capfd.readouterr())

    return run
