"""The one exception that users are meant to see."""


class LcrError(Exception):
    """A problem with an input, an output or a model, told in one line that names it."""


def broken_line(file: object, line: int, problem: str) -> LcrError:
    return LcrError(f"{file}, line {line}: {problem}")
