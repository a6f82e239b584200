import gc
import threading
import weakref

import numpy as np
import pytest

import skoscope
from skoscope import edits
from skoscope.errors import InputError
from skoscope.model.records import plain
from skoscope.service.fit.treemap import map_structure
from skoscope.service.state import cache
from skoscope.service.state.cache import (
    Owner,
    at_hand,
    derived,
    inheritable,
    inherited,
    memory_mapped,
)
from skoscope.service.state.sizes import size_of
from skoscope.service.views import Published, Served
from tests.service.state.test_sharing import at_once

MEGABYTE = 1 << 20


@derived
def block(owner, name, megabytes):
    return np.zeros(megabytes * MEGABYTE, np.uint8)


@pytest.fixture
def budget(monkeypatch):
    monkeypatch.setenv("SKOSCOPE_CACHE_MB", "10")
    monkeypatch.setattr(cache, "budget", cache.Budget())
    return cache.budget


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def example(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        workspace.demo()
    return tmp_path / "ws"


def test_what_is_in_use_outlasts_what_is_asked_once(budget):
    owner = Owner()
    used, unused = block(owner, "used", 2), weakref.ref(block(owner, "unused", 2))
    for number in range(20):
        block(owner, number, 2)
        assert block(owner, "used", 2) is used
        assert budget.spent() <= 10 * MEGABYTE
    assert unused() is None


def test_one_large_result_displaces_many_small_ones_of_any_owner(budget):
    owners = [Owner() for _ in range(8)]
    for owner in owners:
        block(owner, "small", 1)
    assert all(at_hand(block, owner, "small", 1) is not None for owner in owners)
    assert block(owners[0], "large", 11) is block(owners[0], "large", 11)
    assert all(at_hand(block, owner, "small", 1) is None for owner in owners)


def test_results_go_with_their_owner(budget, no_collector):
    block(owner := Owner(), "a", 3)
    assert budget.spent() >= 3 * MEGABYTE
    del owner
    assert budget.spent() == 0


def test_mapped_files_do_not_count(budget, tmp_path):
    @memory_mapped
    def mapped(owner):
        return np.memmap(tmp_path / "file", np.uint8, "w+", shape=50 * MEGABYTE)

    kept = block(owner := Owner(), "a", 3)
    mapped(owner)
    assert block(owner, "a", 3) is kept
    assert budget.spent() < 4 * MEGABYTE


def test_of_threads_that_ask_at_once_one_makes_the_result():
    owner, makers = Owner(), []

    @derived
    def slow(owner):
        makers.append(threading.get_ident())
        threading.Event().wait(0.05)
        return object()

    assert len(set(at_once(lambda: slow(owner)))) == len(makers) == 1


def test_another_version_replaces_a_result():
    @derived
    def versioned(owner, *, version):
        return np.array([version])

    first = weakref.ref(versioned(owner := Owner(), version=1))
    assert versioned(owner, version=1) is first()
    assert versioned(owner, version=2) == [2]
    assert first() is None


def test_the_nearest_earlier_result_is_inherited():
    @inheritable
    def line(owner):
        return [*(inherited(line, owner) or []), owner.number]

    earlier = Owner()
    for number in range(5):
        owner = Owner()
        owner.number = number
        owner.inherit_from(earlier)
        found = line(owner) if number % 2 == 0 else None
        earlier = owner
    assert found == [0, 2, 4]


def test_an_array_that_items_share_is_counted_once():
    shared = np.zeros(MEGABYTE, np.uint8)
    items = [(np.zeros(1024, np.uint8), shared) for _ in range(2048)]
    assert 3 * MEGABYTE < size_of(items, lambda _: False) < 3.5 * MEGABYTE


@pytest.mark.parametrize("given", ["2 GB", "0", "-1"])
def test_a_budget_that_is_no_size_is_refused(monkeypatch, given):
    monkeypatch.setenv("SKOSCOPE_CACHE_MB", given)
    with pytest.raises(InputError, match="number of megabytes"):
        cache.Budget().limit  # noqa: B018


def corpus_of(workspace):
    return next(iter(workspace.catalogue.corpora()))


USES = {
    "search": lambda w: w.search("apples in zebra weather", where=["year=2024"]),
    "preview": lambda w: w.preview(edits.AddLabel("Apples", "harvest"), corpus=corpus_of(w)),
    "suggest": lambda w: w.suggest("Apples and sunflowers"),
    "treemap": lambda w: map_structure(w.revision(), None),
    "reconcile": lambda w: w.reconcile(["Apples", "Sunflowerz"]),
    "fit": lambda w: w.fit_of(corpus_of(w)),
    "look up": lambda w: (w.show("Apples"), w.complete("app"), w.similarity("Apples", "Drought")),
}


@pytest.mark.parametrize("use", USES)
def test_an_old_revision_is_freed_at_once(example, no_collector, use):
    with Served(example) as workspace:
        for number in range(3):
            USES[use](workspace)
            earlier = weakref.ref(workspace.revision())
            workspace.edit(edits.AddLabel("Apples", f"label {number}"))
            assert earlier() is None


def test_answers_are_the_same_when_nothing_can_be_kept(example, budget):
    def answers():
        with Served(example) as workspace:
            return [repr(plain(use(workspace))) for _ in range(2) for use in USES.values()]

    roomy = answers()
    budget.limit = 1
    assert answers() == roomy


def test_a_workspace_and_its_public_view_are_freed_at_once(example, no_collector):
    workspace = Served(example)
    public = Published(workspace, corpora=True)
    for use in USES.values():
        use(workspace)
    USES["search"](public)
    held = [weakref.ref(each) for each in (workspace, public, workspace.revision())]
    del workspace, public
    assert [each() for each in held] == [None] * 3
