"""Renaming a thesaurus in Neo4j. Its nodes stay, with whatever users have put on them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from skoscope.cypher.graph import Scope
from skoscope.cypher.mark import mark_in
from skoscope.cypher.transaction import open_transaction
from skoscope.errors import ConflictError
from skoscope.model.settings import Neo4jSettings


@contextmanager
def renamed(
    settings: Neo4jSettings, scope: Scope, name: str, new_token: Callable[[str], str]
) -> Iterator[None]:
    """It is kept only if the block succeeds."""
    with open_transaction(settings, scope, writer=True) as transaction:
        if transaction.run("size", thesaurus=name)[0]["concepts"]:
            raise ConflictError(
                f'Neo4j still holds the concepts of an earlier thesaurus "{name}" of this '
                "workspace. Choose another name, or first delete those nodes in Neo4j."
            )
        transaction.run("remove_thesaurus", thesaurus=name)
        tokens = mark_in(transaction.run("hold_mark")).tokens
        transaction.run("rename_thesaurus", name=name, tokens=[*map(new_token, tokens)] or None)
        yield
        transaction.commit()
