"""The set-up screen: the briefing beside the seats, warbands and options."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.ai.players import HUMAN, LEVELS
from game.engine.options import QUICK_SETUP, Setting
from game.engine.records import Seat, Value
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.wording import counted
from game.matches import new_match
from game.ui.kit import art, theme, tokens, widgets
from game.ui.kit.canvas import LEFT, Canvas, centred
from game.ui.kit.commands import Command
from game.ui.play.seating import player_label
from game.ui.scenes.base import scene_class
from game.ui.screen import Screen, Shell
from game.ui.screens.dialogs import Notice, confirm
from game.ui.screens.files import Browse
from game.ui.screens.help import draw_briefing
from game.ui.screens.learn import learning_commands
from game.ui.screens.sandbox import open_sandbox

MOST_WARNINGS = 10


def _named(name: str) -> str:
    """A roster's or a choice's name, or a file's, as a label."""
    return Path(name).name if Path(name).suffix else name.replace("-", " ").title()


class SetUp(Screen):
    def __init__(self, shell: Shell, scenario_id: str, begin: Callable[[Match], None]) -> None:
        super().__init__(shell)
        self.begin = begin
        self.engine = shell.catalog[scenario_id].engine
        self.scenario = scenario = self.engine.scenario
        self.teams = scene_class(shell.catalog[scenario_id]).teams
        self.players = [HUMAN, *["normal"] * (len(scenario.roles) - 1)]
        options = {setting.name: setting.default for setting in scenario.settings}
        self.request = Request(scenario.default_seats, options=options)
        self.rosters = list(scenario.default_rosters)
        self.own_rosters: list[list[str]] = [[] for _ in self.rosters]
        """The files that were chosen for each seat, which stay among its choices."""
        self.warnings: dict[str, tuple[str, ...]] = {}
        """What the check has to say of each roster file that was chosen."""
        self.folder = Path.cwd()
        """Where the last file was looked for."""

    def draw(self, canvas: Canvas) -> None:
        scenario = self.scenario
        canvas.surface.blit(art.covering(f"covers/{scenario.id}.jpg", canvas.surface.size), (0, 0))
        area = centred(canvas.area, 1320, min(canvas.area.height - 24, 780))
        canvas.panel(area, theme.OLD_GOLD, floating=True)
        left, top = area.left + 36, area.top + 112
        canvas.text(scenario.title, (left, area.top + 48), theme.HEADING, theme.GOLD)
        canvas.text(
            f"{scenario.game} · {scenario.place}", (left, area.top + 80), theme.BODY, theme.MUTED
        )
        draw_briefing(canvas, FRect(left, top, 480, area.bottom - 72 - top), self.shell, scenario)
        canvas.fill(FRect(left + 512, area.top + 32, 1, area.height - 64), theme.LINE)
        form = FRect(left + 546, area.top + 36, area.right - 36 - left - 546, area.height - 120)
        rows = self.request.seats + len(scenario.settings) + 1
        pitch = min(54, (form.height - 96) / rows)
        self._draw_options(canvas, form, self._draw_seats(canvas, form, pitch) + 26, pitch)
        buttons = [
            Command("Back", self.close, "Esc"),
            Command("Sandbox", self._open_sandbox, "S", hint="Set up a position of your own"),
            Command("Start the battle", self._start, "Enter", True),
        ]
        widgets.button_row(canvas, buttons, (form.right, area.bottom - 48))
        learning = learning_commands(self.shell, scenario.id)
        widgets.button_row(canvas, learning, (left, area.bottom - 48), LEFT)

    def _draw_seats(self, canvas: Canvas, form: FRect, pitch: float) -> float:
        scenario = self.scenario
        canvas.text("Sides", (form.left, form.top + 14), theme.CAPS, theme.MUTED)
        counts = range(scenario.fewest_seats, len(scenario.roles) + 1)
        if len(counts) > 1:
            area = FRect(form.right - 180, form.top - 4, 180, 34)
            widgets.chooser(
                canvas, area, counts, self.request.seats, self._set_seats, "{} sides".format
            )
        for seat in range(self.request.seats):
            row = FRect(form.left, form.top + 40 + pitch * seat, form.width, min(40, pitch - 5))
            canvas.picture(
                tokens.token(self.teams[seat], "flag", canvas.px(14)), (row.left + 14, row.centery)
            )
            canvas.text(
                scenario.roles[seat].capitalize()
                if scenario.roles[seat].islower()
                else scenario.roles[seat],
                (row.left + 38, row.centery),
                theme.BUTTON,
                room=94,
            )
            choose = partial(self.players.__setitem__, seat)
            area = FRect(row.left + 172, row.top, 230, row.height)
            widgets.chooser(
                canvas, area, (HUMAN, *LEVELS), self.players[seat], choose, player_label
            )
            if seat < len(self.rosters):
                self._draw_roster(canvas, row, seat)
        return form.top + 40 + pitch * self.request.seats

    def _draw_roster(self, canvas: Canvas, row: FRect, seat: Seat) -> None:
        choices = list(
            dict.fromkeys([*self.scenario.roster_choices(seat), *self.own_rosters[seat]])
        )
        area = FRect(row.left + 412, row.top, row.width - 480, row.height)
        choose = partial(self.rosters.__setitem__, seat)
        widgets.chooser(canvas, area, choices, self.rosters[seat], choose, self._label)
        if warnings := self.warnings.get(self.rosters[seat]):
            read = partial(self._warn, self.rosters[seat])
            more = f" Click to read all {len(warnings)}." * (len(warnings) > 1)
            flag = Command("!", read, chosen=True, hint=warnings[0] + more)
            widgets.icon_button(canvas, FRect(row.left + 136, row.centery - 14, 28, 28), flag)
        browse = partial(self._browse, "Your own roster", {".toml"}, partial(self._field, seat))
        own = Command("File", browse, hint="Field a roster of your own")
        widgets.button(canvas, FRect(row.right - 60, row.top, 60, row.height), own)

    def _label(self, roster: str) -> str:
        """A roster that is named for its side is spelt as the side is."""
        roles = {it.lower(): it for it in self.scenario.roles if not it.islower()}
        return roles.get(roster) or _named(roster).removesuffix(".toml")

    def _field(self, seat: Seat, path: Path) -> None:
        """Take a player's own roster. One that breaks its list's limits may still be played."""
        # The checks load every game's rosters, which would hold up the window's opening.
        from game.checks.rosters import check_roster

        roster = str(path)
        self.warnings[roster] = check_roster(path, self.engine, seat).warnings
        self.rosters[seat] = roster
        self.own_rosters[seat].append(roster)
        if self.warnings[roster]:
            self._warn(roster)

    def _warn(self, roster: str) -> None:
        advice = "You may still play it, if everyone agrees."
        self._list(f"{_named(roster)} bends the rules", self.warnings[roster], advice)

    def _list(self, title: str, faults: Sequence[str], advice: str) -> None:
        lines = [f"• {it}" for it in faults[:MOST_WARNINGS]]
        if more := len(faults) - len(lines):
            lines.append(f"• and {more} more")
        self.shell.open(Notice(self.shell, title, "\n".join([*lines, "", advice])))

    def _draw_options(self, canvas: Canvas, form: FRect, top: float, pitch: float) -> None:
        canvas.text("Options", (form.left, top), theme.CAPS, theme.MUTED)
        rows = [
            FRect(form.left, top + 16 + pitch * i, form.width, min(40, pitch - 5))
            for i in range(len(self.scenario.settings) + 1)
        ]
        for row, setting in zip(rows, self.scenario.settings, strict=False):
            control = 80 if isinstance(setting.default, bool) else 180
            _describe(canvas, row, setting.label, setting.help, control)
            self._draw_setting(canvas, row, setting)
        own = self.request.map
        _describe(
            canvas,
            rows[-1],
            "Map",
            own.name if own else "The scenario's own. Or play on one that you made in Tiled.",
        )
        browse = partial(self._browse, "Your own map", {".tmx", ".tmj", ".json"}, self._take_map)
        command = (
            Command("Use the scenario's", partial(self._set_map, None))
            if own
            else Command("Choose a file", browse)
        )
        widgets.button(canvas, FRect(form.right - 180, rows[-1].top, 180, rows[-1].height), command)

    def _draw_setting(self, canvas: Canvas, row: FRect, setting: Setting) -> None:
        value, choose = self.request.options[setting.name], partial(self._set_option, setting.name)
        if isinstance(value, bool):
            widgets.switch(
                canvas, row, Command(setting.label, partial(choose, not value), chosen=value)
            )
            return
        numbers = sorted({*setting.round_values, *([value] if isinstance(value, int) else [])})
        values: list[Value] = [*setting.choices] or [*numbers]
        area = FRect(row.right - 180, row.top, 180, row.height)
        named = dict(zip(setting.choices, setting.choice_labels, strict=False))
        widgets.chooser(
            canvas, area, values, value, choose, lambda it: named.get(str(it)) or _named(str(it))
        )

    def _set_seats(self, seats: int) -> None:
        self.request = replace(self.request, seats=seats)

    def _set_option(self, name: str, value: Value) -> None:
        self.request = replace(self.request, options={**self.request.options, name: value})

    def _set_map(self, path: Path | None) -> None:
        self.request = replace(self.request, map=path)

    def _take_map(self, path: Path) -> None:
        """One with faults is taken too: it can be mended in Tiled while this screen waits."""
        from game.checks.maps import check_map

        found = check_map(path, self.engine, self._as_asked())
        self._set_map(path)
        if faults := (*found.errors, *found.warnings):
            advice = "Mend it in Tiled and save it, or try it as it is."
            self._list(f"{path.name} has {counted(len(faults), 'fault')}", faults, advice)

    def _browse(self, title: str, suffixes: set[str], choose: Callable[[Path], object]) -> None:
        def take(path: Path) -> None:
            self.folder = path.resolve().parent
            choose(path)

        self.shell.open(Browse(self.shell, title, suffixes, take, self.folder))

    def _open_sandbox(self) -> None:
        open_sandbox(self.shell, self.engine, self._as_asked())

    def _start(self) -> None:
        match = new_match(self.engine, self._as_asked(), self.players[: self.request.seats])
        if trouble := self._want_of_room(match):
            question = f"With this map and these sides, {trouble}"
            confirm(self.shell, question, "Start anyway", partial(self.begin, match))
        else:
            self.begin(match)

    def _want_of_room(self, match: Match) -> str:
        """A quick set-up fails at once, but a played one only after the players' work on it."""
        own = self.request.map or any(it in self.warnings for it in self.rosters)
        if self.request.options.get(QUICK_SETUP.name, True) or not own:
            return ""
        from game.checks.maps import unfinished

        return next(unfinished(self.engine, match.history.state), "")

    def _as_asked(self) -> Request:
        seats = self.request.seats
        return replace(self.request, seed=secrets.randbits(32), rosters=tuple(self.rosters[:seats]))


def _describe(canvas: Canvas, row: FRect, label: str, words: str, control: float = 180) -> None:
    """An option's name and help, clear of a control of this width."""
    canvas.text(label, (row.left, row.centery - 9), theme.BUTTON)
    canvas.text(
        words,
        (row.left, row.centery + 10),
        theme.DETAIL,
        theme.MUTED,
        room=row.width - control - 10,
    )
