"""The one family of errors. Every message names the cause and the remedy."""


class SkoscopeError(Exception):
    """Something that the user can put right."""


class InputError(SkoscopeError):
    """A file or an argument cannot be used as it is."""


class LimitError(InputError):
    """The input is past one of the stated limits."""


class NotFoundError(SkoscopeError):
    """Nothing has the name that was given."""


class AmbiguousError(SkoscopeError):
    """Several things have the name that was given."""


class ConflictError(SkoscopeError):
    """Going on would overwrite something."""


class UnrelatedError(ConflictError):
    """A file that is loaded under a thesaurus's name is another thesaurus."""


class ForbiddenError(SkoscopeError):
    """The caller's role does not allow this."""


class WorkspaceError(SkoscopeError):
    """The workspace cannot be read or written."""


class GraphError(SkoscopeError):
    """The graph engine cannot be reached, or refused a query."""


class BusyError(SkoscopeError):
    """Too much is waiting already. The same may succeed in a moment."""


class ReplacedError(SkoscopeError):
    """What was being read has been replaced or removed meanwhile. Asking again helps."""
