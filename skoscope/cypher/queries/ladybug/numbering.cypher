// Not in the schema, which the copy for ad hoc queries shares.
ALTER TABLE Concept ADD number INT32
