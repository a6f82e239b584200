CREATE NODE TABLE AnnotationSet (
  name STRING PRIMARY KEY, corpus STRING, documents INT64, version STRING,
  workspace STRING, thesaurus STRING
);
CREATE REL TABLE FREQUENCY (
  FROM Concept TO AnnotationSet, documents INT64, occurrences INT64, cumulated INT64
);
