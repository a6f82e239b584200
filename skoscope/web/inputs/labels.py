"""The parameter `labels`, for results whose labels otherwise follow a text's language."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends

from skoscope.service.lookup.relabelling import relabelled
from skoscope.service.views import Served
from skoscope.web.inputs.parameters import Language
from skoscope.web.security.roles import Seen

Result = TypeVar("Result")


@dataclass(frozen=True)
class Relabeller:
    workspace: Served
    language: str | None

    def __call__(self, result: Result, thesaurus: str | None) -> Result:
        if not self.language:
            return result
        return relabelled(result, self.workspace.revision(thesaurus), self.language)


async def _relabeller(workspace: Seen, labels: Language = None) -> Relabeller:
    return Relabeller(workspace, labels)


Relabelling = Annotated[Relabeller, Depends(_relabeller)]
