"""Self-contained HTML pages: a template with its style, its script and a policy for just those."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def render_page(template: str, module: str, sheets: list[str], **context: Any) -> str:
    """Fill a template that extends `page.html`. The module and sheets are files in `static/`."""
    script, style = _bundle(module, set()), "\n".join(map(_static, sheets))
    policy = (
        f"default-src 'none'; script-src {policy_hash(script)}; style-src {policy_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return render(template, script=script, style=style, policy=policy, **context)


def render(template: str, **context: Any) -> str:
    """Fill a file of `templates/`, with every value escaped."""
    return _environment().get_template(template).render(**context)


def _bundle(module: str, included: set[str]) -> str:
    """An ES module with those that it imports put in its imports' place, each once.

    They come to share one scope, so their top-level names must differ.
    """
    if module in included:
        return ""
    included.add(module)
    return _IMPORT.sub(lambda found: _bundle(found[1], included), _EXPORT.sub("", _static(module)))


def _static(name: str) -> str:
    return (files("skoscope.charts") / "static" / name).read_text("utf-8")


def policy_hash(source: str) -> str:
    """What lets one inline script or style pass a content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("skoscope.charts"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters.update(
        count="{:,.0f}".format,
        percent=lambda share: f"{share:.{1 if 0 < share < 0.01 or 0.99 < share < 1 else 0}%}",
        decimal="{:,.2f}".format,
        amount=lambda value: f"{value:,.{0 if value >= 10 else 1 if value >= 1 else 2}f}",
    )
    return environment
