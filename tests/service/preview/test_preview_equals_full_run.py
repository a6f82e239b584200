"""After any edits, a preview and a refreshed set equal the indexing of every document anew."""

import random

import pytest

from skoscope.errors import SkoscopeError
from skoscope.model import edits as e
from tests.support import EX, corpus_file, workspace_of

NOUNS = {
    "en": [
        "rate",
        "tax",
        "income",
        "policy",
        "bank",
        "labour",
        "market",
        "hypertension",
        "Germany",
        "WHO",
        "lead",
        "zorblat",
    ],
    "de": [
        "Markt",
        "Arbeit",
        "Steuer",
        "Politik",
        "Bank",
        "Geld",
        "Straße",
        "Arbeitsmarkt",
        "Haus",
    ],
}
OTHER = {
    "en": "of|and|the|,|.|rates|taxes|labor|German|hypertensive|who|in-\ncome|zor-\nblat|"
    "bank-\nrate|zo-\nrb-\nlat|bankrate|metal",
    "de": "der|und|,|Geldmarkt|Märkte|Steuerpolitik|STRASSE|Häuser|Geld-\nmarkt",
}
NAMES = [f"c{number}" for number in range(14)]


def label(draw, language):
    first, second = draw.sample(NOUNS[language], 2)
    forms = [first] * 4 + [f"{first} {second}"] * 3
    return draw.choice([*forms, f"{first}, {second}", f"{first} ({second})", first + second])


def edit(draw, workspace):
    language, (one, two) = draw.choice(["en", "en", "de"]), draw.sample(NAMES, 2)
    one, two, text = EX + one, EX + two, label(draw, language)
    thesaurus = workspace.revision().thesaurus
    known = draw.choice(thesaurus.labels.to_pylist())
    owner = thesaurus.uris[known["concept"]].as_py()
    return draw.choice(
        [
            e.AddLabel(one, text, language),
            e.AddLabel(one, text, language, "hidden"),
            e.RemoveLabel(owner, known["text"]),
            e.Rename(one, text, language),
            e.Block(owner, known["text"]),
            e.Block(owner, known["text"] + "s"),
            e.Hint(one, text, language),
            e.Exclude(one),
            e.Move(one, two),
            e.AddParent(one, two),
            e.Create(text, (two,), language, f"{EX}a{draw.randrange(10**6)}"),
            e.Merge(one, two),
            e.Deprecate(one),
            e.SetNote(one, text),
        ]
    )


def random_workspace(draw, folder):
    lines = []
    for number, name in enumerate(NAMES):
        parents = "".join(f"; skos:broader :{p}" for p in draw.sample(NAMES[:number], number > 1))
        labels = ", ".join(f'"{label(draw, code)}"@{code}' for code in NOUNS)
        lines.append(f":{name} a skos:Concept; skos:prefLabel {labels} {parents} .")
    documents = []
    for code in draw.choices(["en", "en", "de"], k=150):
        words = draw.choices(NOUNS[code] + OTHER[code].split("|"), k=draw.randint(1, 8))
        documents.append(
            (" ".join(words), draw.sample(NAMES, draw.randint(0, 3)), {"language": code})
        )
    workspace = workspace_of("\n".join(lines))
    workspace.add_corpus(corpus_file(folder, documents), name="c")
    return workspace


def rows(workspace, name):
    file = workspace.catalogue.sets("c")[name].file
    columns = ["subjects", "scores", "occurrences", "starts", "ends"]
    return [
        row for table in workspace.catalogue.batches(file, columns) for row in table.to_pylist()
    ]


def in_full(workspace, **options):
    workspace.index("c", name="full", **options)
    found = rows(workspace, "full")
    exact, lin = (workspace.evaluate("c/full", measure=name) for name in ("exact", "lin"))
    fit = workspace.suitability(annotation_set="c/full")
    topic_coverage = workspace.fit_of("c/full").topic_coverage
    workspace.remove_annotations("c/full")
    return found, {
        "precision": exact.precision,
        "recall": exact.recall,
        "lin_precision": lin.precision,
        "lin_recall": lin.recall,
        "f1_at_5": exact.f1_at_5,
        "topic_coverage": topic_coverage,
        "coverage": fit.coverage.share_used,
        "documents_without_concept": fit.coverage.documents_without_concept,
        "suitability": fit.suitability,
    }


def surplus(these, those):
    return {
        (f"d{number}", uri)
        for number, (own, other) in enumerate(zip(these, those, strict=True))
        for uri in set(own["subjects"]) - set(other["subjects"])
    }


@pytest.mark.parametrize("seed", range(3))
def test_random_edits(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("skoscope.storage.tables._BATCH_DOCUMENTS", 80)
    draw = random.Random(seed)
    with random_workspace(draw, tmp_path) as workspace:
        workspace.index("c")
        workspace.index("c", name="best", limit=1)
        (old, before), done, changed, spared = in_full(workspace), 0, 0, 0
        while done < 8:
            edits = [edit(draw, workspace) for _ in range(draw.choice([1, 1, 2]))]
            try:
                effect = workspace.preview(*edits, corpus="c", limit=150)
                workspace.edit(*edits)
            except SkoscopeError:
                continue
            new, after = in_full(workspace)
            gained = {(d.document_id, a.uri) for d in effect.changes for a in d.gained}
            lost = {(d.document_id, a.uri) for d in effect.changes for a in d.lost}
            assert (gained, lost) == (surplus(new, old), surplus(old, new)), edits
            for name in after:
                shift = getattr(effect, name)
                assert (shift.before, shift.after) == pytest.approx((before[name], after[name]))
            if workspace.annotation_sets("c")[1].out_of_date:
                assert workspace.index("c").documents_refreshed == effect.documents_reindexed
            assert rows(workspace, "auto") == new, edits
            old, before, done = new, after, done + 1
            changed += effect.documents_changed
            spared += effect.documents - effect.documents_reindexed
        assert changed > 0 < spared
        assert workspace.index("c", name="best", limit=1).documents_refreshed
        assert rows(workspace, "best") == in_full(workspace, limit=1)[0]
