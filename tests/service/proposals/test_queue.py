"""Proposals from being made to being decided."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Barrier

import pytest

import skoscope
from skoscope import Workspace
from skoscope.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from skoscope.model.edits import (
    AddLabel,
    AddMember,
    AddParent,
    AddRelated,
    Block,
    Create,
    CreateCollection,
    Deprecate,
    Move,
    OrderMembers,
    RemoveLabel,
    RemoveParent,
    Rename,
    SetNote,
)
from skoscope.model.proposals import Suggestion
from skoscope.service.proposals import decisions
from tests.stored.workspaces import drop_graph

EXAMPLE = Path(skoscope.__file__).parent / "example"
BASE = "https://example.org/countryside/"
CORN = AddLabel("Maize", "corn", "en")


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "skoscope-workspace", author="editor") as workspace:
        workspace.load(EXAMPLE / "thesaurus.ttl", name="example")
        yield workspace


@pytest.fixture
def on_each_engine(workspace, engine):
    with Workspace(workspace.path, author="editor", **engine) as opened:
        yield opened
        assert not engine or opened.sync(dry_run=True).outcome == "unchanged"
        drop_graph(opened)


def states(workspace):
    return [(p.state, p.revision) for p in workspace.proposals(state="all")]


def test_a_proposal_changes_nothing_until_it_becomes_one_revision(on_each_engine):
    workspace = on_each_engine
    edits = Create("Pears", ("Fruit",)), AddLabel("Pears", "Pyrus")
    proposed = workspace.propose(*edits, reason="Asked for", author="cataloguer")
    assert (workspace.entry().number, states(workspace)) == (1, [("open", None)])
    [done] = workspace.accept_proposals(proposed.id, comment="Thanks").done
    assert (done.state, done.revision, done.reviewer) == ("accepted", 2, "editor")
    assert workspace.show("Pyrus").label == "Pears"
    latest = workspace.history()[0]
    assert latest.author == "cataloguer"
    assert latest.reason.endswith("Asked for (proposal 1 by cataloguer, accepted by editor)")
    assert workspace.proposal(1).changes == latest.changes != ()


def test_it_keeps_to_its_concept_when_the_label_goes_to_another(workspace):
    workspace.propose(AddLabel("Rye", "Rye", "nl"))
    workspace.edit(Rename("Rye", "Secale", "en"), RemoveLabel(BASE + "rye", "Rye"))
    workspace.edit(Rename("Oats", "Rye", "en"))
    assert workspace.proposals(concept="Rye") == []
    assert workspace.proposals(concept="Secale")[0].concepts[0].label == "Secale"
    workspace.accept_proposals(1)
    assert [(c.uri, c.after) for c in workspace.history()[0].changes] == [(BASE + "rye", ("Rye",))]


@pytest.mark.parametrize(
    ("proposed", "meanwhile", "why"),
    [
        (Rename("Rye", "Secale", "en"), Rename("Rye", "Winter rye", "en"), "Rye → Winter rye"),
        (SetNote("Rye", "Mine", "en"), SetNote("Rye", "Theirs", "en"), "none → Theirs"),
        (Move("Rye", "Fruit"), Move("Rye", "Legumes"), "Cereals → Legumes"),
        (AddLabel("Rye", "Secale"), Deprecate("Rye"), "is deprecated"),
        (AddLabel("Rye", "Secale"), AddLabel("Rye", "Secale"), "already"),
        (Move("Rye", "Oats"), Move("Oats", "Rye"), "Rye"),
    ],
)
def test_one_that_is_overtaken_says_so_and_blocks_no_other(workspace, proposed, meanwhile, why):
    workspace.propose(proposed)
    workspace.propose(CORN)
    workspace.edit(meanwhile)
    first, second = workspace.proposals()
    assert why in first.overtaken
    assert (workspace.proposal(1).overtaken, second.overtaken) == (first.overtaken, None)
    [refusal] = workspace.accept_proposals(1, 2).refused
    assert refusal.reason == f"Proposal 1 is overtaken. {first.overtaken}"
    assert states(workspace) == [("open", None), ("accepted", 3)]


def test_different_changes_to_one_concept_are_all_accepted(workspace):
    for edit in (
        Rename("Rye", "Winterroggen", "de"),
        AddLabel("Rye", "Seigle", "fr", "preferred"),
        Rename("Rye", "Secale", "en"),
        Move("Rye", "Legumes"),
        Create("Winter rye", ("Rye",)),
        Create("Spring rye", ("Rye",)),
    ):
        workspace.propose(edit)
    assert workspace.accept_proposals(*range(1, 7)).refused == ()
    assert len(workspace.show("Seigle").narrower) == 2


def test_a_collection_is_told_from_a_concept_and_its_order_is_not_overwritten(workspace):
    grains = "Rye", "Oats", "Barley"
    workspace.edit(CreateCollection("Cereals", grains, ordered=True, uri=BASE + "grains"))
    first = workspace.propose(AddMember("Cereals", "Cereals"))
    assert (first.edits[0]["collection"], first.edits[0]["member"]) == (
        BASE + "grains",
        BASE + "cereals",
    )
    assert BASE not in first.description
    workspace.propose(AddMember("Cereals", "Wheat"))
    workspace.propose(OrderMembers("Cereals", grains[::-1]))
    workspace.propose(OrderMembers("Cereals", ("Oats", "Rye", "Barley")))
    assert [refusal.id for refusal in workspace.accept_proposals(3, 4, 1, 2).refused] == [4]


def test_a_reviewer_changes_the_edits(workspace):
    workspace.propose(AddLabel("Maize", "cron", "en"))
    workspace.change_proposal(1, AddLabel("Maize", "corm", "en"))
    assert "have changed" in workspace.accept_proposals(1, versions={1: 1}).refused[0].reason
    assert workspace.accept_proposals(1, edits=[AddLabel("Nothing", "corn")]).refused
    assert workspace.proposal(1).version == 2
    [done] = workspace.accept_proposals(1, edits=[CORN]).done
    assert [c.action for c in done.comments] == ["changed", "changed", "accepted"]
    assert "cron" in done.comments[0].text
    assert [c.after for c in workspace.history()[0].changes] == [("corn",)]
    assert "accepted with changes by editor" in workspace.history()[0].reason


def test_an_undo_reopens_and_its_undo_accepts_again(on_each_engine):
    workspace = on_each_engine
    workspace.accept_proposals(workspace.propose(Rename("Rye", "Secale", "en")).id)
    assert workspace.undo().reopened == (1,)
    assert (states(workspace), workspace.proposal(1).overtaken) == ([("open", None)], None)
    workspace.undo()
    assert states(workspace) == [("accepted", 4)]
    workspace.undo(4)
    assert workspace.accept_proposals(1).done[0].revision == 6


def test_what_is_open_or_rejected_is_not_queued_again(workspace):
    workspace.propose(CORN)
    same = AddLabel(BASE + "maize", "corn", "en")
    with pytest.raises(ConflictError, match="waiting as proposal 1"):
        workspace.propose(same)
    workspace.withdraw_proposals(1)
    workspace.reject_proposals(workspace.propose(same).id)
    with pytest.raises(ConflictError, match="rejected as proposal 2"):
        workspace.propose(CORN)
    rows = [CORN, AddLabel("Nothing", "x"), AddLabel("Rye", "Secale"), AddLabel("Rye", "Secale")]
    queued = workspace.propose_many([Suggestion([row]) for row in rows], source="sheet")
    assert (queued.ids, queued.waiting, queued.dismissed, len(queued.warnings)) == ((3,), 1, 1, 1)
    workspace.reopen_proposals(2)
    assert workspace.accept_proposals(2).done


def test_advice_is_queued_once_and_rejected_advice_does_not_return(workspace):
    workspace.add_corpus(EXAMPLE / "documents.jsonl")
    advice = workspace.advise("documents", propose=True)
    queue = workspace.proposals(source="advice")
    assert [p.reason for p in queue] == [p.reason for p in advice.proposals]
    assert queue[-1].evidence["passages"][0]["match"].lower() == "spring"
    effect = workspace.proposal(1, corpus="documents").effect
    assert effect == workspace.preview(*advice.proposals[0].edits, corpus="documents")
    workspace.reject_proposals(queue[-1].id)
    again = workspace.advise("documents", propose=True, apply=True)
    assert "spring" not in [p.wording for p in again.proposals]
    assert again.queued.ids == ()
    assert "Springs" in [each.label for each in workspace.suggest("spring", language="en").results]


def test_the_new_findings_are_those_that_check_gains(workspace):
    def found():
        return {(f.check, f.resources) for f in workspace.check().findings}

    chance, names = Random(1), ["Rye", "Oats", "Wheat", "Spelt", "Cereals", "Apples", "Fruit"]
    edits = [RemoveParent("Legumes", "Arable crops"), Rename("Barley", "Hordeum", "en")]
    edits += [AddLabel("Rye", "Oats", "en"), Create("Pears"), AddParent("Spelt", "Cereals")]
    edits += [chance.choice([AddRelated, Move])(*chance.sample(names, 2)) for _ in range(4)]
    checks = set()
    for edit in edits:
        try:
            id = workspace.propose(edit).id
        except (InputError, ConflictError):
            continue
        before, foreseen = found(), workspace.proposal(id).findings
        workspace.accept_proposals(id)
        assert {(f.check, f.resources) for f in foreseen} == found() - before, edit
        checks |= {f.check for f in foreseen}
    assert checks >= {"overlapping-labels", "orphans", "redundant-links"}


def test_a_first_label_in_a_language_does_not_flood_the_review(workspace):
    review = workspace.proposal(workspace.propose(AddLabel("Rye", "Seigle", "fr", "preferred")).id)
    before = len(workspace.check().findings)
    workspace.accept_proposals(1)
    assert len(review.findings) == 20
    assert review.more_findings == len(workspace.check().findings) - before - 20


def test_languages_limit_a_proposal_to_their_texts(workspace):
    workspace.propose(
        Rename("Rye", "Korn", "de"), SetNote("Rye", "Brot", "de-AT"), languages=["de"]
    )
    for edit in (
        CORN,
        AddLabel("Rye", "Korn"),
        AddLabel("Rye", "Korn", "del"),
        RemoveLabel("Rye", "Rye", ""),
        Block("Rye", "Korn"),
        Create("Birnen", language="de"),
        Move("Rye", "Fruit"),
    ):
        with pytest.raises(ForbiddenError, match="texts in de"):
            workspace.propose(AddLabel("Oats", "Haber", "de"), edit, languages=["de"])


def test_bad_input_is_refused_and_decides_nothing(workspace):
    workspace.propose(CORN)
    deep = {}
    for _ in range(30):
        deep = {"more": deep}
    rye = AddLabel("Rye", "Secale")
    for error, attempt in (
        (NotFoundError, lambda: workspace.accept_proposals(1, 2**70)),
        (NotFoundError, lambda: workspace.reject_proposals(1, thesaurus="other")),
        (NotFoundError, lambda: workspace.propose(AddLabel("Nothing", "x"))),
        (InputError, workspace.propose),
        (InputError, lambda: workspace.comment_on_proposal(1, " ")),
        (InputError, lambda: workspace.propose(rye, reason="\ud800")),
        (InputError, lambda: workspace.propose(rye, evidence={"count": 2**70})),
        (InputError, lambda: workspace.propose(rye, evidence=deep)),
        (InputError, lambda: workspace.proposals(state="closed")),
    ):
        with pytest.raises(error):
            attempt()
    assert states(workspace) == [("open", None)]


def test_two_reviewers_at_once_accept_each_proposal_once(on_each_engine, engine):
    workspace, ready = on_each_engine, Barrier(2)
    ids = [workspace.propose(AddLabel("Rye", f"rye {number}")).id for number in range(6)]
    ids += [workspace.propose(Rename("Oats", name, "en")).id for name in ("Avena", "Oat")]

    def review(name, order):
        with Workspace(workspace.path, author=name, **engine) as own:
            own.revision()
            ready.wait(60)
            return [proposal.id for proposal in own.accept_proposals(*order).done]

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(review, ["first", "second"], [ids, ids[::-1]])
    assert sorted(first + second) in ([*ids[:6], 7], [*ids[:6], 8])
    accepted = workspace.proposals(state="accepted")
    assert sorted(p.revision for p in accepted) == [*range(2, 9)]
    assert {p.id for p in accepted if p.reviewer == "first"} == set(first)
    assert workspace.revision().entry.number == 8
    assert "would overwrite" in workspace.proposals()[0].overtaken


def test_a_rejection_in_the_middle_of_accepting_leaves_no_revision(on_each_engine, monkeypatch):
    workspace, try_content = on_each_engine, decisions.try_content
    workspace.propose(CORN)

    def interrupted(*arguments):
        with Workspace(workspace.path, author="second") as other:
            other.reject_proposals(1)
        return try_content(*arguments)

    monkeypatch.setattr(decisions, "try_content", interrupted)
    assert "Somebody else" in workspace.accept_proposals(1).refused[0].reason
    assert (workspace.entry().number, states(workspace)) == (1, [("rejected", None)])


def test_proposals_go_with_their_thesaurus_alone(workspace):
    workspace.comment_on_proposal(workspace.propose(CORN).id, "Yes")
    workspace.start("other", "First")
    workspace.propose(AddLabel("First", "One"), thesaurus="other")
    with pytest.raises(ConflictError, match="1 proposal"):
        workspace.remove_thesaurus("example")
    workspace.remove_thesaurus("example", confirm=True)
    assert workspace.database.rows("SELECT * FROM proposal_comments") == []
    workspace.load(EXAMPLE / "thesaurus.ttl", name="example")
    assert [workspace.count_proposals(thesaurus=name) for name in ("example", "other")] == [0, 1]


def test_the_commands(workspace, run, tmp_path):
    for text in "Secale", "Winter rye":
        assert run("edit", "rename", "Rye", text, "--propose", "--author", "cataloguer").status == 0
    run("edit", "add-label", "Maize", "cron", "--propose")
    assert [p["id"] for p in run("proposals", "list", "--format", "json").json] == [1, 2, 3]
    run("proposals", "comment", 1, "Is Latin wanted?")
    shown = run("proposals", "show", 1).out
    assert all(text in shown for text in ("preferred label (en)", "Is Latin wanted?", "cataloguer"))
    outcome = run("proposals", "accept", 2, 1)
    assert (outcome.status, "accepted as revision 2" in outcome.out) == (2, True)
    assert "Proposal 1 is overtaken" in outcome.err
    (tmp_path / "edits.json").write_text('[{"edit": "add-label", "concept": "Maize", "text": "c"}]')
    assert run("proposals", "accept", 3, "--edits", "edits.json").status == 0
    for verb, state in ("reject", "rejected"), ("reopen", "open"), ("withdraw", "withdrawn"):
        assert run("proposals", verb, 1, "--format", "json").json["done"][0]["state"] == state
    assert workspace.show("c").label == "Maize"
