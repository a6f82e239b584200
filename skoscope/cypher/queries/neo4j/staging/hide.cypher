UNWIND $rows AS id
MATCH (node) WHERE elementId(node) = id
REMOVE node:Concept:AnnotationSet
SET node:SkoscopeStaged
