"""The stage: plays events one by one, so that nobody falls before the dice land."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile

from game.engine.events import Event
from game.engine.records import PieceId, Point
from game.engine.state import AnyView
from game.ui.board.effects import Playing
from game.ui.play.recap import is_notable
from game.ui.scenes.base import Scene
from game.ui.settings import Settings
from game.ui.sounds import Sounds

TUMBLE, READING, GLANCE = 0.22, 0.42, 0.14
"""Seconds for which dice roll, for which their result or other news stands, and for the rest."""
SUSPENSE = 1.8
"""Seconds for which a decisive roll stands."""
APPROACH = 0.3
"""Seconds for which an event that is out of sight waits for the camera."""
_SURROUNDINGS = 4
"""How much of the board round an event is brought into view with it."""
BREAKS_TRAY = ("turn", "blow", "shot", "miss")

Shown = tuple[Event | None, AnyView]
"""An event with the view as it stood then; or, with no event, the view at a decision."""


class Stage:
    """What is on the screen now, which trails the game by whatever is still queued."""

    def __init__(self, scene: Scene, view: AnyView, sounds: Sounds) -> None:
        self.scene = scene
        self.sounds = sounds
        self.camera = scene.camera()
        self.follows = True
        """Whether the camera goes to the action."""
        self.is_held: Callable[[], bool] = lambda: False
        """Whether the player is dragging the board, which the camera must then leave to him."""
        self.view = view
        self.log: list[Event] = []
        self.tray: list[Event] = []
        self.unsettled = scene.unsettled_roll(view)
        """Dice that lie in the tray from their throw until the event that tells of them."""
        self.current: Event | None = None
        """The event being shown."""
        self.playing = scene.playing
        """The scene's own list, so it is changed in place and never replaced."""
        self.queue: deque[Shown] = deque()
        self.tumbling = 0.0
        self.clock = 0.0
        self._wait = 0.0
        self._approached: Event | None = None

    @property
    def busy(self) -> bool:
        return bool(self.queue or self.playing) or self._wait > 0

    @property
    def dice(self) -> list[Event]:
        """What the tray shows."""
        return self.tray if self.unsettled is None else [self.unsettled]

    def show(self, view: AnyView, log: Iterable[Event]) -> None:
        """Jump to a view, as after an undo."""
        self.queue.clear()
        self.view, self.log, self.tray = view, list(log), []
        # The tray is filled as it was in play, so the last turn with a roll is told again.
        turn = next((it.turn for it in reversed(self.log) if it.roll is not None), None)
        while self.log and turn is not None and self.log[-1].turn >= turn:
            self.queue.appendleft((self.log.pop(), view))
        self.skip()

    def skip(self) -> None:
        """Finish at once all that is queued."""
        while self.queue:
            event, self.view = self.queue.popleft()
            if event is not None:
                self._put_in_tray(event)
                self.log.append(event)
        self.playing.clear()
        self.unsettled = self.scene.unsettled_roll(self.view)
        self.current, self.tumbling, self._wait = None, 0, 0

    def update(self, seconds: float, settings: Settings, pace: float = 1) -> bool:
        """Play on; true if the picture changed."""
        if self.is_held():
            self.camera.pan((0, 0))  # Which ends any glide.
        haste = max(settings.speed * pace, 1) if self.busy else 1
        changed = self.camera.update(10 if settings.reduced_motion else seconds * haste)
        changed |= self.busy and pace > 0
        if not settings.reduced_motion and self.scene.flickers(self.view):
            changed |= int((self.clock + seconds) * 8) != int(self.clock * 8)
            self.clock += seconds
        seconds *= settings.speed * pace
        for playing in self.playing:
            playing.age += seconds
        self.playing[:] = [it for it in self.playing if it.t < 1]
        self._wait -= seconds
        if self.tumbling:
            self.tumbling = max(1e-3, self._wait / TUMBLE)
        while self._wait <= 0 and self.queue:
            self._wait += self._begin_next(settings.reduced_motion)
        self._wait = max(self._wait, 0)
        if not self.busy:
            self.current = None
        return changed

    def position(self, piece: PieceId) -> Point | None:
        return self.scene.position(self.view, piece)

    def _begin_next(self, still: bool) -> float:
        """Start the next event, and give how long the one after must wait."""
        event, after = self.queue[0]
        if event is not None and not self.tumbling and (approach := self._approach(event)):
            return approach
        if not self.tumbling and self._throw(event, after) and not still:
            self.sounds.play("dice")
            self.tumbling = 1
            return TUMBLE
        self.queue.popleft()
        before, self.view, self.tumbling = self.view, after, 0
        if event is None:
            return 0
        self.current = event
        self.log.append(event)
        if places := self._places(event, before):
            self.camera.reveal(places, _SURROUNDINGS)
        wait = READING if event.roll is not None or is_notable(event, self.scene) else GLANCE
        if event.roll is not None and event.rule in self.scene.decisive:
            wait = SUSPENSE
        if len(event.path) == 1:
            wait = 0.03
        effect = self.scene.effect(event, before, after)
        if not still:
            making_room = self.scene.making_room(event, before, after, effect)
            self.playing += map(Playing, filter(None, (effect, making_room)))
        elif effect and (picture := effect.stilled()):
            self.playing.append(Playing(picture))
        if effect:
            self.sounds.play(effect.sound)
            if self._moves_with_next(event):
                return 0.1
            wait = max(wait, effect.length * effect.hold)
        company = self._moving if len(event.path) > 1 else []
        return max([wait, *(it.effect.length - it.age for it in company)])

    @property
    def _moving(self) -> list[Playing]:
        return [it for it in self.playing if it.effect.piece]

    def _throw(self, event: Event | None, after: AnyView) -> bool:
        """Put any dice in the tray; true unless they lay there already, waiting on a choice."""
        lying = self.unsettled.roll if self.unsettled else None
        if event is not None and (roll := event.roll) is not None:
            self.unsettled = None
            self._put_in_tray(event)
        elif (unsettled := self.scene.unsettled_roll(after)) is not None:
            self.unsettled, roll = unsettled, unsettled.roll
        else:
            if event is None:
                self.unsettled = None
            return False
        if lying is None or roll is None:
            return True
        return (roll.faces, roll.rerolled) != (lying.faces, lying.rerolled)

    def _moves_with_next(self, event: Event) -> bool:
        following = next((it for it, _ in self.queue if it is not None), None)
        if following is None or following.piece == event.piece or following.rule != event.rule:
            return False
        if any(it.effect.piece == following.piece for it in self._moving):
            return False
        return len(event.path) > 1 and len(following.path) > 1

    def _put_in_tray(self, event: Event) -> None:
        if event.roll is None or (self.tray and self.tray[-1] is event):
            return
        last = self.tray[-1] if self.tray else None
        involved = {thing for it in self.tray for thing in (it.piece, it.target) if thing}
        since = takewhile(lambda it: it is not last, reversed(self.log))
        related = (event.target or event.piece) in involved and not any(it.path for it in since)
        flurry = last and last.cue == event.cue == "blow" and last.piece == event.piece
        begins = (event.cue in BREAKS_TRAY and not flurry) or event.rule in self.scene.lone_rolls
        fresh = not related or begins or (last and last.turn != event.turn)
        self.tray = [event] if fresh else [*self.tray[-3:], event]

    def _approach(self, event: Event) -> float:
        """How long an event waits for the camera, which first lets those on the move arrive."""
        places = self._places(event, self.view)
        if event is self._approached or all(map(self.camera.shows, places[-1:])):
            return 0
        if self._moving:
            return GLANCE
        self._approached = event
        self.camera.reveal(places, _SURROUNDINGS)
        return APPROACH

    def _places(self, event: Event, before: AnyView) -> list[Point]:
        """What the camera should show of an event, the last above all."""
        seen = event.cue or event.path or event.removed or event.roll is not None
        if self.is_held() or not (self.follows and event.turn and seen):
            return []
        places = [self.scene.locate(before, it) for it in (event.piece, event.target)]
        places += map(self.scene.on_board, event.path[-1:])
        if event.path and any(it and self.camera.shows(it) for it in (places[0], places[-1])):
            # A move that starts or ends in sight draws the view only toward where it is going.
            places[0] = None
        return [place for place in places if place is not None]
