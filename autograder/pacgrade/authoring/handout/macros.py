"""An author's TeX macros, expanded here so that no viewer needs to know them."""

import re
from dataclasses import dataclass

from pacgrade.runtime.errors import UserError

DEFINITION = r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?![A-Za-z])\*?"
# Common commands that not every viewer knows.
_FROM_PACKAGES = {
    r"\mbox": r"\text",
    r"\bm": r"\boldsymbol",
    r"\mathbbm": r"\mathbb",
    r"\mathds": r"\mathbb",
    r"\ensuremath": "",
    r"\nonumber": "",
    r"\notag": "",
}
_MOST_EXPANSIONS = 500
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)


class TexError(UserError):
    """`quotes` are pieces of the faulty text, the most telling first, by which to find its line."""

    def __init__(self, reason: str, *quotes: str) -> None:
        super().__init__(reason)
        self.quotes = quotes


@dataclass
class Macro:
    body: str
    parameters: int = 0
    default: str | None = None  # of the first parameter, which is then optional


class _Reader:
    def __init__(self, text: str, position: int, command: str) -> None:
        self.text, self.position, self.command = text, position, command

    def take(self, pattern: str) -> str | None:
        """The pattern's group, if it comes next."""
        found = re.compile(rf"\s*{pattern}").match(self.text, self.position)
        if not found:
            return None
        self.position = found.end()
        return found[1]

    def argument(self) -> str:
        token = self.take(r"(\\[A-Za-z]+|\\.|[^\s}])")
        if token is None:
            raise TexError(f"{self.command} lacks an argument.", self.text, self.command)
        if token != "{":
            return token
        start, depth = self.position, 1
        for brace in re.compile(r"\\.|[{}]").finditer(self.text, start):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                self.position = brace.end()
                return self.text[start : brace.start()]
        line = self.text[start:].partition("\n")[0]
        raise TexError(f"a brace after {self.command} is never closed.", line, self.command)


class Macros:
    def __init__(self) -> None:
        self._macros = {name: Macro(body) for name, body in _FROM_PACKAGES.items()}

    def define(self, text: str, start: int, end: int) -> int:
        """Reads the definition whose command is text[start:end], and returns where it ends."""
        command = text[start:end]
        reader = _Reader(text, end, command)
        name = reader.argument().strip()
        if not _COMMAND.fullmatch(name):
            raise TexError(
                f"{command} needs a name such as \\risk.", text[start : reader.position], command
            )
        if command == r"\def":
            parameters = (reader.take(r"((?:#\d)*)") or "").count("#")
            macro = Macro(reader.argument(), parameters)
        elif command.startswith(r"\DeclareMathOperator"):
            star = "*" if command.endswith("*") else ""
            macro = Macro(rf"\operatorname{star}{{{reader.argument()}}}")
        else:
            parameters = int(reader.take(r"\[(\d)\]") or 0)
            default = reader.take(r"\[([^\]]*)\]")
            macro = Macro(reader.argument(), parameters, default)
        if any(int(used) > macro.parameters for used in re.findall(r"(?<!\\)#(\d)", macro.body)):
            raise TexError(f"{name} uses more parameters than it has.", macro.body, name)
        if not (command.startswith(r"\providecommand") and name in self._macros):
            self._macros[name] = macro
        return reader.position

    def expand(self, tex: str) -> str:
        """Definitions in the formula are taken out of it, and hold from then on."""
        original, position, expansions = tex, 0, 0
        while found := _COMMAND.search(tex, position):
            start, position = found.span()
            if definition := re.compile(DEFINITION).match(tex, start):
                tex, position = tex[:start] + tex[self.define(tex, *definition.span()) :], start
            elif macro := self._macros.get(found[0]):
                expansions += 1
                if expansions > _MOST_EXPANSIONS:
                    raise TexError(f"{found[0]} expands without end.", original, found[0])
                reader = _Reader(tex, position, found[0])
                body = _filled(macro, reader)
                if tex[:start].rstrip().endswith(("^", "_")):
                    body = f"{{{body}}}"
                tex, position = _joined(tex[:start], body, tex[reader.position :]), start
        return tex


def _filled(macro: Macro, reader: _Reader) -> str:
    arguments = []
    if macro.default is not None:
        given = reader.take(r"\[([^\]]*)\]")
        arguments.append(macro.default if given is None else given)
    while len(arguments) < macro.parameters:
        arguments.append(reader.argument())
    pieces = re.split(r"(?<!\\)#(\d)", macro.body)
    pieces[1::2] = [arguments[int(number) - 1] for number in pieces[1::2]]
    return _joined(*pieces)


def _joined(*pieces: str) -> str:
    """With a space where a letter would otherwise lengthen the name of a command."""
    text = ""
    for piece in pieces:
        if piece[:1].isalpha() and re.search(r"\\[A-Za-z]+$", text):
            text += " "
        text += piece
    return text
