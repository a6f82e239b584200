"""Two small thesauri that overlap, for the tests of mappings."""

OURS, THEIRS = "http://ours.example/", "http://theirs.example/"
PREFIXES = f"""@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix o: <{OURS}> . @prefix t: <{THEIRS}> .
"""
PARENTS = {"animal": "", "dog": "animal", "cat": "animal", "horse": "animal", "tool": ""}
PARENTS |= {"hammer": "tool", "saw": "tool"}
"""The concepts that both have."""


def concept(prefix, name, parent="", label=None, more=""):
    above = f"; skos:broader {prefix}:{parent}" if parent else ""
    text = label or name.title()
    return f'{prefix}:{name} a skos:Concept; skos:prefLabel "{text}"@en {above} {more} .\n'


def turtle(prefix, **changed):
    """A keyword gives one concept other statements. An empty text leaves it out."""
    own = {"o": {"poodle": "dog"}, "t": {"hound": "animal"}}[prefix]
    lines = {name: concept(prefix, name, parent) for name, parent in (PARENTS | own).items()}
    if prefix == "t":
        lines["hound"] = concept("t", "hound", "animal", "Hunting dog")
    return PREFIXES + "".join((lines | changed).values())


def load(workspace, folder, name, **changed):
    """`name` is ours or theirs."""
    (file := folder / f"{name}.ttl").write_text(turtle(name[0], **changed), encoding="utf-8")
    return workspace.load(file)


def mapping_file(folder, *rows):
    """Each row is such as "dog exact dog", from ours to theirs."""
    cells = (row.split() for row in rows)
    lines = (f"{OURS}{a}\tskos:{how}Match\t{THEIRS}{b}\n" for a, how, b in cells)
    (file := folder / "mappings.tsv").write_text("".join(lines), encoding="utf-8")
    return file


def stated(workspace):
    """The mappings between the two, in the words of `mapping_file`."""
    triples = (each.triple for each in workspace.mappings(to="theirs", thesaurus="ours"))
    return {
        f"{a.removeprefix(OURS)} {how.removesuffix('Match')} {b.removeprefix(THEIRS)}"
        for a, how, b in triples
    }
