"""Where an annotation set comes from. A set is replaced only by one of the same origin."""

from dataclasses import dataclass, field

from skoscope.model.wording import listed


@dataclass(frozen=True)
class Origin:
    """The thesauri and the method. Revisions, options and file names do not tell origins apart."""

    thesauri: tuple[str, ...] = ()
    """There are none for manual subjects."""
    model: str | None = None
    imported: bool = False
    files: str = field(default="", compare=False)
    corrected: bool = False
    """Cataloguers chose its concepts. Such a set counts as imported too: no indexer can make it."""

    @property
    def by_labels(self) -> bool:
        return bool(self.thesauri) and not self.model and not self.imported

    def __str__(self) -> str:
        thesauri = listed(self.thesauri, len(self.thesauri))
        if self.corrected:
            return f"chosen by cataloguers from {thesauri}"
        if self.imported:
            return f"imported from {self.files} for {thesauri}"
        if self.model:
            return f"found by the model {self.model} of {thesauri}"
        return f"found by the labels of {thesauri}" if thesauri else "manual subjects"
