UNWIND $rows AS id
MATCH (node:Concept|AnnotationSet) WHERE elementId(node) = id
REMOVE node:SkoscopeStaged
