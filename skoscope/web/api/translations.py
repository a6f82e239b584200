"""Two languages side by side, and each language's progress."""

from typing import Annotated, Literal

from fastapi import Query

from skoscope.service.translation.translations import LanguageProgress, Translations
from skoscope.web.inputs.parameters import Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.roles import Private

router = Router(prefix="/thesauri/{thesaurus}", tags=["Translation"])

Source = Annotated[str | None, Query(max_length=50, description="The language to translate from.")]
Branch = Annotated[Text | None, Query(description="Only this concept and all below it.")]


@router.get("/translations")
def translations(
    workspace: Private,
    thesaurus: str,
    target: Annotated[str, Query(max_length=50, description="The language to translate into.")],
    window: Paging,
    source: Source = None,
    state: Literal["missing", "missing-notes", "changed", "all"] = "all",
    branch: Branch = None,
    concept: Text | None = None,
) -> Translations:
    """Concepts with their labels and notes in two languages. The target may be a new language."""
    return workspace.translations(
        target,
        source=source,
        state=state,
        branch=branch,
        concept=concept,
        offset=window.offset,
        limit=window.limit,
        thesaurus=thesaurus,
    )


@router.get("/translation-progress")
def translation_progress(
    workspace: Private,
    thesaurus: str,
    window: Paging,
    source: Source = None,
    target: Annotated[str | None, Query(max_length=50, description="Counted even if new.")] = None,
    branch: Branch = None,
) -> Page[LanguageProgress]:
    """For each language, how many concepts are translated, missing or changed."""
    return window.of(
        workspace.translation_progress(
            source=source, target=target, branch=branch, thesaurus=thesaurus
        )
    )
