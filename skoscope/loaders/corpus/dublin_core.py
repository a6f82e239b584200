"""A Dublin Core record, simple or qualified."""

from skoscope.loaders.corpus.citation import citation
from skoscope.loaders.corpus.subjects import split_subjects
from skoscope.loaders.formats.languages import named_language
from skoscope.loaders.formats.xml_records import Element
from skoscope.model.document import OR_ELSE, Document

_ELEMENTS = "{http://purl.org/dc/elements/1.1/}*", "{http://purl.org/dc/terms/}*"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_URI_ATTRIBUTES = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource", "valueURI"


def dublin_core(record: Element, identifier: str) -> Document | None:
    """Text in several languages is all kept, with the record's own language first."""
    fields: dict[str, list[Element]] = {}
    for element in record.iter(*_ELEMENTS):
        fields.setdefault(element.tag.rpartition("}")[2], []).append(element)
    if not fields:
        return None

    def texts(*names: str, language: str = "") -> list[str]:
        elements = [element for name in names for element in fields.get(name, ())]
        if language and len(elements) > 1:
            elements.sort(key=lambda each: _language(each) not in (language, ""))
        return list(dict.fromkeys(filter(None, map(_text, elements))))

    stated = [*map(named_language, texts("language")), *map(_language, fields.get("title", ()))]
    language = next(filter(None, stated), "")
    title, *other_titles = texts("title", language=language) or [""]
    summaries = texts(
        "alternative", "abstract", "description", "tableOfContents", language=language
    )
    identifiers = texts("identifier")
    subjects = (name for element in fields.get("subject", ()) for name in _subjects(element))
    dates = texts("issued") or texts("date", "created")  # the earliest, as others date the upload
    return citation(
        identifier or next(iter(identifiers), ""),
        title,
        "\n\n".join(other_titles + summaries),
        list(dict.fromkeys(subjects)),
        date=min(dates, key=lambda date: (not date[:4].isdecimal(), date), default=""),
        language=language,
        link=next((each for each in identifiers if each.startswith("http")), ""),
    )


def _subjects(element: Element) -> list[str]:
    uri, text = next(filter(None, map(element.get, _URI_ATTRIBUTES)), ""), _text(element)
    return [OR_ELSE.join(filter(None, (uri, text)))] if uri else split_subjects(text)


def _language(element: Element) -> str:
    return named_language(element.get(_LANGUAGE, ""))


def _text(element: Element) -> str:
    return " ".join(("".join(element.itertext()) if len(element) else element.text or "").split())
