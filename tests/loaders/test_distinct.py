"""A statement that is made twice counts once."""

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from skoscope.model.statements import COLUMNS, SCHEMA, distinct, rows_in, statements_of

statements = st.tuples(*[st.sampled_from(["", "a"])] * len(COLUMNS))


@given(st.lists(st.lists(statements, max_size=12), max_size=4))
def test_the_first_of_each_stays_in_its_place(chunks):
    table = pa.concat_tables([SCHEMA.empty_table(), *map(statements_of, chunks)])
    assert rows_in(distinct(table)) == list(dict.fromkeys(rows_in(table)))


def test_more_combinations_than_a_number_can_count():
    """With 2**16 values in four columns, an overflow would lose the first column altogether."""
    rows = [("a", *[str(n)] * 4) for n in range(2**16)] + [("b", *["0"] * 4)]
    assert rows_in(distinct(statements_of(rows + rows[:5]))) == rows
