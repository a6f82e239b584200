"""The small page that a client shows in a frame beside a candidate."""

from html import escape

from fastapi import Response

from skoscope.charts.page import policy_hash
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.web.protocols.reconciliation.extension import PROPERTIES, texts_of
from skoscope.web.responses.router import Tagged

WIDTH, HEIGHT = 420, 200
_MOST = 6

_STYLE = (
    "body{font:13px/1.35 system-ui,sans-serif;margin:8px;color:#1c2430;background:#fff;"
    "overflow-wrap:anywhere}h1{font-size:15px;margin:0}p{margin:0 0 6px}p,dt{color:#566070}"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:2px 10px;margin:0}dd{margin:0}"
)
# Any page may frame it, since it has nothing to click.
_POLICY = (
    f"default-src 'none'; style-src {policy_hash(_STYLE)}; base-uri 'none'; form-action 'none'"
)


def preview_page(concept: ConceptDetails, language: str) -> Response:
    links = {"broader": concept.broader, "isReplacedBy": concept.replacements}
    facts = {name: [other.label for other in others] for name, others in links.items()}
    for name in "definition", "scopeNote", "altLabel", "notation":
        facts[name] = texts_of(concept, name, language)
    rows = "".join(
        f'<dt>{PROPERTIES[name]}</dt><dd dir="auto">{escape(_joined(texts))}</dd>'
        for name, texts in facts.items()
        if texts
    )
    label = escape(concept.label + " (deprecated)" * concept.deprecated)
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{label}</title>'
        f'<style>{_STYLE}</style><h1 dir="auto">{label}</h1><p>{escape(concept.uri)}</p>'
        f"<dl>{rows}</dl></html>"
    )
    return Tagged(page, 200, {"Content-Security-Policy": _POLICY}, "text/html")


def _joined(texts: list[str]) -> str:
    """By semicolons, since labels have commas."""
    return "; ".join([*texts[:_MOST], "…"] if len(texts) > _MOST else texts)
