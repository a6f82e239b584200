CREATE NODE TABLE Checked (
  id INT64 PRIMARY KEY, concept BOOLEAN, top BOOLEAN, parents INT64[], matches INT64[],
  ancestors INT64[], workspace STRING, thesaurus STRING
);
CREATE REL TABLE UP (FROM Checked TO Checked);
CREATE REL TABLE BESIDE (FROM Checked TO Checked);
