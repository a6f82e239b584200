import json
from importlib.resources import files

import pytest

import skoscope

EXAMPLE = files("skoscope") / "example"


def test_the_fit_of_a_slice_is_that_of_its_documents_alone(tmp_path):
    lines = (EXAMPLE / "documents.jsonl").read_text("utf-8").splitlines()
    records = [{**json.loads(line), "metadata": {"third": n % 3}} for n, line in enumerate(lines)]
    for name, part in ("all", records), ("part", records[::3]):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, part)))
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        whole = workspace.fit(str(EXAMPLE / "thesaurus.ttl"), tmp_path / "all.jsonl")
        alone = workspace.fit(whole.thesaurus, tmp_path / "part.jsonl")
        thirds = [workspace.fit_of("all/auto", where=f"third={n}") for n in range(3)]

    def figures(fit):
        exact = fit.evaluation.exact
        return fit.documents, fit.coverage, exact.precision, exact.recall, exact.left_out

    assert figures(thirds[0]) == figures(alone) != figures(whole)
    coverages = [each.topic_coverage for each in thirds]
    assert min(coverages) < whole.topic_coverage < max(coverages)
    for listed in whole.gaps.slices:
        assert coverages[int(listed.value)] == pytest.approx(listed.topic_coverage)
    for each in thirds:
        low, high = each.topic_coverage_interval
        assert 0 < low < each.topic_coverage < high < 1
