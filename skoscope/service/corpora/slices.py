"""A slice of a corpus: the documents whose metadata meet conditions such as `year=1976..1978`."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError, NotFoundError
from skoscope.model.arrays import Flags
from skoscope.model.wording import listed
from skoscope.service.corpora.metadata import metadata_values
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.mapped import Recipe, mapped_parts

Where = str | Sequence[str]
"""One condition, or several that must all hold."""

_CONDITION = re.compile(r"(.*?)(!=|<=|>=|==?|<|>)(.*)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,3})?")
_DATE = re.compile(r"(\d{4})(?:-(0?[1-9]|1[0-2])(?:-(0?[1-9]|[12]\d|3[01])([T ]\d.*)?)?)?")
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Condition:
    field: str
    comparisons: tuple[tuple[str, str], ...]
    """Signs with their bounds, all of which a value must meet."""
    negated: bool = False

    def accepts(self, value: str) -> bool:
        return all(_compares(value, sign, bound) for sign, bound in self.comparisons)

    def met_by(self, values: pa.Table) -> Flags:
        """A list meets a condition if any item does. A document without the field meets none."""
        rows = values["texts"].to_pylist()
        return np.array([bool(r) and any(map(self.accepts, r)) != self.negated for r in rows])


def parse_condition(text: str) -> Condition:
    """
    >>> parse_condition("year=1976..1978").comparisons
    (('>=', '1976'), ('<=', '1978'))
    """
    found = _CONDITION.fullmatch(text)
    field, sign, value = (part.strip() for part in found.groups()) if found else ("", "", "")
    if not (field and value):
        raise InputError(
            f'"{text}" is not a condition. Write a field, a sign and a value, as in '
            'journal=Chest, year=1976..1978 or "date>=2020-06".'
        )
    if sign in ("<", "<=", ">", ">="):
        return Condition(field, ((sign, _bound(value, text)),))
    low, dots, high = (part.strip() for part in value.partition(".."))
    if not (dots and (_is_ordered(low) or _is_ordered(high))):
        return Condition(field, (("=", value),), sign == "!=")
    ends = tuple((side, _bound(end, text)) for side, end in ((">=", low), ("<=", high)) if end)
    return Condition(field, ends, sign == "!=")


def conditions_of(where: Where) -> list[str]:
    return [where] if isinstance(where, str) else list(where)


def in_slice(session: Session, corpus: CorpusEntry, where: Where) -> Flags:
    """For each document, whether it meets every condition. An empty slice is refused."""
    chosen = np.ones(corpus.documents, bool)
    for text in conditions_of(where):
        chosen &= _meeting(session, corpus, text)
    if not chosen.any():
        raise InputError(
            f'No document of "{corpus.name}" has {listed(conditions_of(where))} at once. '
            "Leave out a condition, or give a range such as year=1976..1978."
        )
    return chosen


def _meeting(session: Session, corpus: CorpusEntry, text: str) -> Flags:
    condition = parse_condition(text)
    field = coded_field(session, [corpus], condition.field)
    if not (accepted := condition.met_by(field["values"])).any():
        known = sorted({value for row in field["values"]["texts"].to_pylist() for value in row})
        raise InputError(
            f'No document of "{corpus.name}" has {text}. Choose among the values of '
            f"{condition.field}: {listed(known, 8) or 'it has none'}."
        )
    return np.asarray(accepted.take(field["codes"]))


def coded_field(session: Session, corpora: Sequence[CorpusEntry], name: str) -> Parts:
    """The field's distinct values, and each document's. Some of the corpora may lack it."""

    def make() -> Parts:
        numbers: dict[tuple[str, ...], int] = {}
        codes, lacking = [], []
        for corpus in corpora:
            try:
                values = metadata_values(session, corpus, name)
            except NotFoundError as error:
                lacking.append(str(error))
                values = [None] * corpus.documents
            codes += [
                numbers.setdefault(tuple(value_texts(value)), len(numbers)) for value in values
            ]
        if len(lacking) == len(corpora):
            raise NotFoundError(" ".join(lacking))
        texts = pa.array(list(numbers), pa.list_(pa.string()))
        smallest = np.min_scalar_type(len(numbers))
        return {"codes": np.array(codes, smallest), "values": pa.table({"texts": texts})}

    recipe = Recipe(f"field {name}", [corpus.file for corpus in corpora])
    return mapped_parts(session.database, recipe, make)


def value_texts(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item).strip() for item in items if item not in (None, "")]


def _is_ordered(text: str) -> bool:
    date = _DATE.fullmatch(text)
    return bool(_NUMBER.fullmatch(text) or (date and not date[4]))


def _bound(text: str, condition: str) -> str:
    if not _is_ordered(text):
        raise InputError(
            f'In "{condition}", "{text}" is neither a number nor a date. '
            "Write a date as 2020, 2020-06 or 2020-06-30."
        )
    return text


def _compares(value: str, sign: str, bound: str) -> bool:
    """As numbers; or as dates, to the bound's precision; or as text in any letter case."""
    if _NUMBER.fullmatch(value) and _NUMBER.fullmatch(bound):
        return _ORDERS[sign](Decimal(value), Decimal(bound))
    date, limit = _DATE.fullmatch(value), _DATE.fullmatch(bound)
    if date and limit and not limit[4]:
        wanted = [int(part) for part in limit.groups()[:3] if part]
        return _ORDERS[sign]([int(part or 1) for part in date.groups()[: len(wanted)]], wanted)
    return sign == "=" and value.casefold() == bound.casefold()
