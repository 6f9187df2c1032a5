"""The odds of a blow, a shot and a formula, itemised for a tip."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.board.measure import within
from game.engine.dice import Modifier
from game.engine.wording import percent, signed, upper_first
from game.rules.alkemy import blows, odds, previews, skills
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.charges import Charge, Engage
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.dice import Blow, Throw
from game.rules.alkemy.miniatures import Miniature
from game.ui.kit import theme
from game.ui.panels.tips import Tip, TipRow, itemised
from game.ui.scenes.alkemy.adjutant import Guess, free_hit
from game.ui.scenes.marks import inches


def _modifier(modifier: Modifier, unit: str) -> TipRow:
    colour = theme.GOOD if modifier.value > 0 else theme.BAD
    return TipRow(modifier.reason, signed(modifier.value, unit), colour=colour, rule=modifier.rule)


def throw_rows(verb: str, throw: Throw) -> Iterator[TipRow]:
    assert throw.target is not None
    label = f"{verb} on {throw.target}, {throw.colour} dice"
    yield TipRow(label, percent(odds.success(throw)), True, rule="alkemy.dice")
    yield from itemised(throw.target)
    yield from (_modifier(it, " die") for it in throw.extras)


def _damage_rows(blow: Blow, cover_save: float = 0.0) -> Iterator[TipRow]:
    chances = {n: chance * (1 - cover_save) for n, chance in odds.damage(blow).items() if n}
    yield TipRow("Average damage", f"{odds.mean(chances):.1f}", True, rule="alkemy.damage")
    yield from (_modifier(it, " column") for it in blow.shifts)
    if blow.tough:
        yield _modifier(Modifier(-blow.tough, "Tough", "alkemy.tough"), "")
    yield from (TipRow(f"{n} damage", percent(chance)) for n, chance in chances.items())


def melee_tip(battle: Battle, order: Charge | Engage | Fight) -> Tip:
    """Where the cards are still to be chosen, both are taken to be Normal."""
    own, foe = battle.pieces[order.piece], battle.pieces[order.target]
    arrived = _arrived(own, foe, order)
    answers = skills.can_react(battle, foe) and blows.can_strike(foe, arrived)
    card = _foregone_card(battle, order, arrived) or "normal"
    against: blows.CombatCard = "normal" if answers else "inactive"
    blow = blows.attack(battle, own, foe, (card, against), isinstance(order, Charge))
    rows = [*throw_rows("Hits", blow.throw), *_damage_rows(blow)]
    if answers:
        first = percent(odds.opposed(blows.reflexes(own, "normal"), blows.reflexes(foe, "normal")))
        rows.append(TipRow("Strikes before their Normal", first, True, rule="alkemy.reflexes"))
    title = f"{type(order).__name__} {foe.name}"
    return Tip(title, f"To hit with {card.title()}", percent(odds.success(blow.throw)), rows)


def _foregone_card(
    battle: Battle, order: Charge | Engage | Fight, arrived: Miniature
) -> blows.CombatCard | None:
    """The card that will be played without asking, on a foe who can only be Inactive."""
    if skills.can_react(battle, battle.pieces[order.target]):
        return None
    then = battle.imagined()
    then.put(arrived)
    charging = isinstance(order, Charge)
    return free_hit(
        then, blows.Exchange(order.piece, order.target, "charge" if charging else "fight")
    )


def _arrived(own: Miniature, foe: Miniature, order: Charge | Engage | Fight) -> Miniature:
    """In contact with the foe, if the order would bring it there."""
    at_reach = isinstance(order, Charge) and own.has("reach") and not order.contact
    if at_reach or isinstance(order, Fight):
        return own
    return replace(own, at=(foe.centre[0] + foe.radius + own.radius, foe.centre[1]))


def shot_tip(
    shot: previews.ShotPreview, shooter: Miniature, target: Miniature, guess: Guess
) -> Tip:
    assert shooter.profile.weapon is not None
    if guess == "exact" and not within(shooter, target, shooter.profile.weapon.range):
        note = "A shot along this line has been measured, and it is out of range."
        return Tip(f"Shoot {target.name}", "Chance to hit", percent(0), note=note)
    measured = shot.in_range is not None or guess == "exact"
    blow = shot.aimed if measured else shot.unaimed
    rows = list(throw_rows("Hits", blow.throw))
    if not measured:
        aimed = percent(odds.success(shot.aimed.throw))
        words = f"If {'its' if guess == 'by eye' else 'your'} range guess is true"
        rows.append(TipRow(words, aimed, True, rule="alkemy.aim", gold=True))
    if shot.covers:
        saves = TipRow("Cover stops a hit", percent(shot.cover_save), True, rule="alkemy.cover")
        ignored = TipRow("Marksman ignores its cover", "", True, rule="alkemy.marksman")
        rows.append(saves if shot.cover_save else ignored)
        rows += (TipRow(upper_first(it.name), rule=it.rule) for it in shot.covers[:2])
    rows += _damage_rows(blow, shot.cover_save)
    note = (
        f"Range {inches(shooter.profile.weapon.range)}, measured once declared. "
        f"Within {inches(shooter.profile.charge)} it does more damage."
    )
    risk = f"A hit that cover stops wounds your own {' or '.join(shot.endangers)}."
    notes = risk * bool(shot.endangers and shot.cover_save), note * (not measured)
    figure = percent(odds.success(blow.throw))
    chance = "Chance to hit" if measured else "Chance to hit, if in range"
    return Tip(f"Shoot {target.name}", chance, figure, rows, " ".join(notes).strip())


def cast_tip(cast: previews.CastPreview, target: Miniature) -> Tip:
    formula = cast.formula
    rows = list(throw_rows("Takes hold", cast.throw)) if cast.throw else []
    rows.append(TipRow("Costs", "1 AP", True, rule="alkemy.cast"))
    prices = (("Components", cast.components), ("Stones, in place of components", cast.stones))
    rows += (TipRow(label, str(count)) for label, count in prices if count)
    note, on = cast.outlook, f"On {target.name}"
    if cast.in_range is None:
        on += ", if in range"
        note += f" Range {inches(formula.range)}, measured once it is paid for."
    figure = percent(odds.success(cast.throw) if cast.throw else 1)
    return Tip(formula.name, on, figure, rows, note.strip())
