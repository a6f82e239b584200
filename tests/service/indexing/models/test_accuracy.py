"""A floor for accuracy and calibration, on a part of the STW training titles."""

import gzip

import skoscope


def test_a_model_beats_the_labels_and_its_scores_are_chances(data, tmp_path):
    with gzip.open(data / "corpora/stw-titles-train.jsonl.gz") as file:
        lines = file.readlines()
    with skoscope.Workspace() as workspace:
        workspace.load(data / "thesauri/stw.ttl.gz")
        for name, part in ("seen", lines[::4]), ("unseen", lines[1::8]):
            (tmp_path / f"{name}.jsonl").write_bytes(b"".join(part))
            workspace.add_corpus(tmp_path / f"{name}.jsonl")
        workspace.train("seen", name="m")
        workspace.index("unseen", model="m")
        assert workspace.evaluate("unseen/auto").f1_at_5 > 0.37
        sure = workspace.evaluate("unseen/auto", measure="exact", threshold=0.7)
        assert 0.75 < sure.precision < 0.92
