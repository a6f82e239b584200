"""The thesaurus that an argument names: a file, or a revision in the workspace."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from skoscope.errors import AmbiguousError, NotFoundError
from skoscope.model.reading import Reading
from skoscope.model.wording import listed
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.load import load

_AT_REVISION = re.compile(r"([^/]*)@([^@/]{1,100})")


def revision_named(
    session: Session,
    argument: Location,
    warn: Callable[[str], object] = lambda _: None,
    read: Callable[[Iterable[Reading]], object] = lambda _: None,
) -> Revision:
    """A file, `NAME`, `NAME@REVISION`, or `@REVISION` where there is only one thesaurus.

    A revision is a number or a release's name.
    A name in the workspace goes before a file of that name. A file is not added to the workspace,
    but `warn` hears what loading it has to say, and `read` how it was read.
    """
    names = session.record.thesauri()
    if isinstance(argument, str) and argument in names:
        return session.revision(argument)
    if session.file(argument):
        with Session(progress=session.progress) as temporary:
            loaded = load(temporary, argument)
            read(loaded.readings)
            for warning in loaded.warnings:
                file = Path(argument).name
                warn(warning if warning.startswith(file) else f"{file}: " + warning)
            revision = temporary.revision(loaded.name)
            statements = temporary.record.statements(revision.entry)  # while there is a record
            return revision.bare(lambda: statements)
    if isinstance(argument, str) and (parts := _AT_REVISION.fullmatch(argument)):
        if not parts[1] and len(names) > 1:
            raise AmbiguousError(
                f"The workspace has the thesauri {listed(names, 20)}. Write NAME{argument}."
            )
        return session.revision(parts[1] or None, parts[2])
    known = f", which has {listed(names, 20)}" if names else ""
    raise NotFoundError(
        f'"{argument}" is neither a file nor a thesaurus in the workspace{known}. '
        "Check the path, or write NAME or NAME@REVISION, with a number or a release's name."
    )
