"""What other vocabularies call the properties and classes that are interpreted.

The loader, the checks, edits and published pages all read this one table, so a vocabulary is added
here and nowhere else. Statements keep the terms in which they were written.
"""

from skoscope.model.vocabulary import (
    DCT,
    ISOTHES,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDF,
    SKOS,
    SKOSXL,
    local_name,
)

MADS = "http://www.loc.gov/mads/rdf/v1#"
GND = "https://d-nb.info/standards/elementset/gnd#"
GETTY = "http://vocab.getty.edu/ontology#"
CSO = "http://cso.kmi.open.ac.uk/schema/cso#"
EUVOC = "http://publications.europa.eu/ontology/euvoc#"
EU_TABLES = "http://publications.europa.eu/ontology/authority/"

VOCABULARIES = {
    MADS: "MADS/RDF",
    GND: "the GND ontology",
    GETTY: "Getty's vocabulary",
    CSO: "the Computer Science Ontology",
}

DEPRECATED = OWL + "deprecated"
STATUS, RETIRED_CLASS = EUVOC + "status", OWL + "DeprecatedClass"
TRUE = ("true", "1")
RETIRED_STATUSES = ("deprecated", "retired", "obsolete", "superseded", "withdrawn")
"""In lower case: a status's text, or the last part of its URI."""


def _in(namespace: str, names: str) -> list[str]:
    return [namespace + name for name in names.split()]


def _gnd(names: str, stem: str = "") -> list[str]:
    """Files from before 2019 spell the namespace with http."""
    return _in(GND + stem, names) + _in(GND.replace("https", "http") + stem, names)


_KINDS = "Generic Partitive Instantial"
_GND_ENTITIES = "SubjectHeading PlaceOrGeographicName CorporateBody ConferenceOrEvent Person "
_GND_ENTITIES += "Family Work"

GUIDE_CLASSES = _in(GETTY, "Facet Hierarchy GuideTerm")
"""Their members stand in the hierarchy, and are not assigned to documents."""
PART_CLASSES = [SKOSXL + "Label", *_in(EUVOC, "XlNotation XlNote"), EU_TABLES + "MappedCode"]
"""Labels, notes and codes, which may have a status or a scheme of their own."""

EQUIVALENTS: dict[str, list[str]] = {
    SKOS + "Concept": [
        MADS + "Authority",
        CSO + "Topic",
        *_in(GETTY, "Concept AdminPlaceConcept PhysPlaceConcept PhysAdminPlaceConcept"),
        *_in(GETTY, "PersonConcept GroupConcept"),
        *GUIDE_CLASSES,
        *_gnd(_GND_ENTITIES),
        *_gnd(
            """SubjectHeadingSensoStricto NomenclatureInBiologyOrChemistry EthnographicName Language
            HistoricSingleEventOrEra ProductNameOrBrandName SoftwareProduct GroupOfPersons
            MeansOfTransportWithIndividualName CharactersOrMorphemes FictiveTerm
            TerritorialCorporateBodyOrAdministrativeUnit AdministrativeUnit Country MemberState
            NaturalGeographicUnit BuildingOrMemorial WayBorderOrLine ExtraterrestrialTerritory
            FictivePlace ReligiousTerritory
            NameOfSmallGeographicUnitLyingWithinAnotherGeographicUnit
            Company OrganOfCorporateBody ProjectOrProgram MusicalCorporateBody FictiveCorporateBody
            ReligiousCorporateBody ReligiousAdministrativeUnit SeriesOfConferenceOrEvent
            DifferentiatedPerson RoyalOrMemberOfARoyalHouse LiteraryOrLegendaryCharacter Gods
            Spirits Pseudonym CollectivePseudonym MusicalWork VersionOfAMusicalWork Manuscript
            Collection CollectiveManuscript Expression ProvenanceCharacteristic"""
        ),
    ],
    SKOS + "ConceptScheme": [MADS + "MADSScheme"],
    SKOS + "Collection": [MADS + "MADSCollection"],
    RETIRED_CLASS: [MADS + "DeprecatedAuthority", GETTY + "ObsoleteSubject"],
    SKOS + "prefLabel": [
        MADS + "authoritativeLabel",
        *_gnd("preferredName"),
        *_gnd(_GND_ENTITIES, "preferredNameForThe"),
    ],
    SKOS + "altLabel": [
        OBO_IN_OWL + "hasExactSynonym",
        *_gnd("variantName abbreviatedName"),
        *_gnd(_GND_ENTITIES, "variantNameForThe"),
        *_gnd(
            "CorporateBody ConferenceOrEvent PlaceOrGeographicName Work", "abbreviatedNameForThe"
        ),
    ],
    SKOSXL + "prefLabel": [GETTY + "prefLabelGVP"],
    SKOSXL + "altLabel": [MADS + "hasVariant"],
    SKOSXL + "hiddenLabel": [MADS + "hasHiddenVariant"],
    SKOSXL + "literalForm": _in(MADS, "variantLabel hiddenLabel deprecatedLabel"),
    SKOS + "notation": [MADS + "code", *_gnd("gndIdentifier")],
    SKOS + "definition": [OBO + "IAO_0000115", MADS + "definitionNote", *_gnd("definition")],
    SKOS + "scopeNote": [MADS + "scopeNote", *_gnd("usingInstructions")],
    SKOS + "example": [MADS + "exampleNote"],
    SKOS + "note": [MADS + "note", *_gnd("biographicalOrHistoricalInformation")],
    SKOS + "historyNote": [MADS + "historyNote"],
    SKOS + "editorialNote": [MADS + "editorialNote"],
    SKOS + "changeNote": _in(MADS, "changeNote deletionNote"),
    SKOS + "broader": [
        *_in(ISOTHES + "broader", _KINDS),
        MADS + "hasBroaderAuthority",
        *_gnd(f"General {_KINDS}", "broaderTerm"),
        GETTY + "broader",
        *_in(GETTY + "broader", f"Preferred NonPreferred {_KINDS}"),
    ],
    SKOS + "narrower": [
        *_in(ISOTHES + "narrower", _KINDS),
        MADS + "hasNarrowerAuthority",
        *_gnd(f"General {_KINDS}", "narrowerTerm"),
        GETTY + "narrower",
        CSO + "superTopicOf",
    ],
    SKOS + "related": [
        *_in(MADS, "hasReciprocalAuthority hasRelatedAuthority"),
        *_gnd("relatedTerm relatedSubjectHeading"),
        GETTY + "aat2000_related_to",
        *_in(CSO, "relatedEquivalent contributesTo"),
    ],
    SKOS + "inScheme": [MADS + "isMemberOfMADSScheme"],
    SKOS + "topConceptOf": [MADS + "isTopMemberOfMADSScheme"],
    SKOS + "hasTopConcept": [MADS + "hasTopMemberOfMADSScheme"],
    SKOS + "member": [MADS + "hasMADSCollectionMember"],
    SKOS + "exactMatch": [MADS + "hasExactExternalAuthority", *_gnd("exactEquivalence")],
    SKOS + "closeMatch": [MADS + "hasCloseExternalAuthority", *_gnd("inexactEquivalence")],
    SKOS + "broadMatch": [MADS + "hasBroaderExternalAuthority"],
    SKOS + "narrowMatch": [MADS + "hasNarrowerExternalAuthority"],
    SKOS + "relatedMatch": [MADS + "hasReciprocalExternalAuthority"],
    DEPRECATED: [EU_TABLES + "deprecated"],
    STATUS: [ISOTHES + "status", "http://www.w3.org/ns/adms#status"],
    DCT + "isReplacedBy": [OBO + "IAO_0100001", MADS + "useInstead"],
}
"""By the standard term."""

_STANDARD = {term: standard for standard, terms in EQUIVALENTS.items() for term in terms}


def with_equivalents(*terms: str) -> list[str]:
    """The terms themselves come first."""
    return [*terms, *(other for term in terms for other in EQUIVALENTS.get(term, ()))]


def standard_term(term: str) -> str:
    """
    >>> standard_term(MADS + "hasBroaderAuthority") == SKOS + "broader"
    True
    """
    return _STANDARD.get(term, term)


def retires(predicate: str, value: str) -> bool:
    """Whether a statement with this predicate and object says that its subject is deprecated."""
    if predicate == RDF + "type":
        return standard_term(value) == RETIRED_CLASS
    if standard_term(predicate) == STATUS:
        return local_name(value.strip()).lower() in RETIRED_STATUSES
    return standard_term(predicate) == DEPRECATED and value.strip().lower() in TRUE


RETIRING = (*with_equivalents(DEPRECATED, STATUS), RDF + "type")
"""The predicates of which `retires` can be true."""

LINKING = tuple(with_equivalents(SKOS + "broader", SKOS + "narrower", SKOS + "related"))
"""Their value names a concept, even where a file writes the URI as text."""
