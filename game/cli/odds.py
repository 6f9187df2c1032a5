"""`odds`: exact chances from bare figures. Each game's options come from its calculator."""

from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.arguments import Json
from game.cli.output import print_json, print_table

if TYPE_CHECKING:
    from game.odds.calculators import Answer, Calculator, Field

PASS_THE_REST = {"allow_extra_args": True, "allow_interspersed_args": False}
_BAR = 30


def odds(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="mordheim, knight-hawks or alkemy.")],
) -> None:
    """Work out exact chances. `odds GAME --help` lists what each game asks for."""
    from game.documents import look_up
    from game.odds import CALCULATORS

    name = look_up("game", game, CALCULATORS)
    _command(CALCULATORS[name])(
        context.args, prog_name=f"sandtable odds {name}", standalone_mode=False
    )


def _command(calculator: "Calculator") -> typer.Typer:
    def work_out(as_json: bool, **given: Any) -> None:
        answer = calculator.answer({name: it for name, it in given.items() if it is not None})
        if as_json:
            print_json(answer.values | {"outcomes": dict(answer.outcomes)})
        else:
            _print(answer)

    as_json = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    parameters = [*map(_option, calculator.fields), as_json]
    vars(work_out)["__signature__"] = Signature(parameters)
    work_out.__annotations__ = {it.name: it.annotation for it in parameters}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(help=calculator.question)(work_out)
    return app


def _option(field: "Field") -> Parameter:
    flag, names = f"--{field.name.replace('_', '-')}", ", ".join(field.choices)
    match field.default:
        case bool():
            kind: Any = Annotated[bool | None, typer.Option(flag, help=f"{field.label}.")]
        case tuple():
            about = f"{field.label}; any of {names}."
            kind = Annotated[str | None, typer.Option(flag, metavar="A,B", help=about)]
        case default:
            about = (
                f"{field.label}: {names or '{} to {}'.format(*field.bounds)}; default {default}."
            )
            option = typer.Option(flag, metavar="NAME" if names else "N", help=about)
            kind = Annotated[str | None, option]
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)


def _print(answer: "Answer") -> None:
    print_table(("Working", ">"), answer.working)
    rows = ((label, f"{it:.1%}", "#" * round(it * _BAR)) for label, it in answer.outcomes)
    print_table(("Outcome", ">Chance", ""), rows)
