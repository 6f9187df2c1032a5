"""`odds`: exact chances from bare figures. Each game's options come from its calculator."""

from typing import TYPE_CHECKING, Any

import click

from game.cli.arguments import with_json
from game.cli.output import print_json, print_table

if TYPE_CHECKING:
    from game.odds.calculators import Answer, Calculator, Field

_PASS_THE_REST = {"allow_extra_args": True, "allow_interspersed_args": False}
_BAR = 30


@click.command(context_settings=_PASS_THE_REST, epilog="GAME is mordheim, knight-hawks or alkemy.")
@click.argument("game")
@click.pass_context
def odds(context: click.Context, game: str) -> None:
    """Work out exact chances. `odds GAME --help` lists what each game asks for."""
    from game.documents import look_up
    from game.odds import CALCULATORS

    name = look_up("game", game, CALCULATORS)
    _command(CALCULATORS[name])(
        context.args, prog_name=f"sandtable odds {name}", standalone_mode=False
    )


def _command(calculator: "Calculator") -> click.Command:
    def work_out(as_json: bool, **given: Any) -> None:
        answer = calculator.answer({name: it for name, it in given.items() if it is not None})
        if as_json:
            print_json(answer.values | {"outcomes": dict(answer.outcomes)})
        else:
            _print(answer)

    options: list[click.Parameter] = [*map(_option, calculator.fields)]
    return with_json(click.Command(None, None, work_out, options, calculator.question))


def _option(field: "Field") -> click.Option:
    """One that is not given is None, and is left to the calculator's default."""
    flag, names = [f"--{field.name.replace('_', '-')}"], ", ".join(field.choices)
    match field.default:
        case bool():
            return click.Option(flag, is_flag=True, default=None, help=f"{field.label}.")
        case tuple():
            return click.Option(flag, metavar="A,B", help=f"{field.label}; any of {names}.")
    bounds = names or "{} to {}".format(*field.bounds)
    about = f"{field.label}: {bounds}; default {field.default}."
    return click.Option(flag, metavar="NAME" if names else "N", help=about)


def _print(answer: "Answer") -> None:
    print_table(("Working", ">"), answer.working)
    rows = ((label, f"{it:.1%}", "#" * round(it * _BAR)) for label, it in answer.outcomes)
    print_table(("Outcome", ">Chance", ""), rows)
