// Queries to start from, each as [title, query, parameters].

const SKOS = "PREFIX skos: <http://www.w3.org/2004/02/skos/core#>\n";

export const CYPHER = [
  [
    "The largest branches",
    `MATCH (c:Concept)
RETURN c.label AS concept, c.uri AS uri, c.depth AS depth, c.hyponyms AS below
ORDER BY below DESC, concept LIMIT 50`,
  ],
  [
    "Concepts with several parents",
    `MATCH (c:Concept)-[:BROADER]->(parent)
WITH c, count(parent) AS number, collect(parent) AS parents
WHERE number >= $parents
RETURN c AS concept, number, parents ORDER BY number DESC, c.label`,
    { parents: 2 },
  ],
  [
    "Synonyms that contain a word",
    `MATCH (c:Concept)
UNWIND c.altLabels AS synonym
WITH c, synonym WHERE toLower(synonym) CONTAINS $word
RETURN c AS concept, synonym ORDER BY synonym`,
    { word: "crop" },
  ],
  [
    "The most used concepts",
    `MATCH (c:Concept)-[f:FREQUENCY]->(s:AnnotationSet)
RETURN c AS concept, s.name AS annotations, f.documents AS documents
ORDER BY documents DESC LIMIT 50`,
  ],
  [
    "Deep concepts that no document uses",
    `MATCH (c:Concept)
WHERE c.depth >= $depth AND NOT EXISTS { MATCH (c)-[:FREQUENCY]->(:AnnotationSet) }
RETURN c AS concept, c.depth AS depth, c.hyponyms AS below ORDER BY below DESC, c.label`,
    { depth: 3 },
  ],
];

export const SPARQL = [
  [
    "Concepts and their labels",
    `${SKOS}SELECT ?concept ?label
WHERE { ?concept a skos:Concept ; skos:prefLabel ?label }
ORDER BY ?label LIMIT 50`,
  ],
  [
    "Concepts with the most children",
    `${SKOS}SELECT ?concept (COUNT(?child) AS ?children)
WHERE { ?child skos:broader ?concept }
GROUP BY ?concept ORDER BY DESC(?children) LIMIT 50`,
  ],
  [
    "Labels in each language",
    `${SKOS}SELECT ?language (COUNT(*) AS ?labels)
WHERE { ?concept skos:prefLabel|skos:altLabel ?label }
GROUP BY (LANG(?label) AS ?language) ORDER BY DESC(?labels)`,
  ],
  [
    "The properties in use",
    `SELECT ?property (COUNT(*) AS ?statements)
WHERE { ?subject ?property ?object }
GROUP BY ?property ORDER BY DESC(?statements)`,
  ],
];
