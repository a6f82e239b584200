"""Small model-written files in the formats that are not plain tables."""

import json

from skoscope.storage.tables import DOCUMENTS
from tests.support import EX

PUBMED = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="1">11</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>
</JournalIssue></Journal><ArticleTitle>The <i>dog</i> at home.</ArticleTitle>
<Abstract><AbstractText Label="AIM">To watch a cat.</AbstractText>
<AbstractText Label="RESULT">It met a parrot.</AbstractText></Abstract><Language>ger</Language>
</Article><MedlineJournalInfo><MedlineTA>Pet J</MedlineTA></MedlineJournalInfo><MeshHeadingList>
<MeshHeading><DescriptorName UI="dog">Canines</DescriptorName>
<QualifierName UI="Q1">genetics</QualifierName></MeshHeading>
<MeshHeading><DescriptorName UI="D9">Cat, House</DescriptorName></MeshHeading></MeshHeadingList>
</MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>The whale</BookTitle></Book>
</BookDocument></PubmedBookArticle><DeleteCitation><PMID>13</PMID></DeleteCitation>
</PubmedArticleSet>
"""
MEDLINE = """PMID- 11
DP  - 1998 Dec-1999 Jan
TI  - The dog at
      home.
AB  - AIM: To watch a cat. RESULT: It met a
      parrot.
LA  - ger
TA  - Pet J
MH  - *Dog/genetics/*growth &
      development
MH  - Cat,
      House

PMID- 12
BTI - The whale
"""


def pdf(text, title):
    """One page. Readers rebuild the cross-reference table that it lacks."""
    content = f"BT /F 12 Tf 20 100 Td ({text}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
5 0 obj <</Title({title})>> endobj
trailer <</Root 1 0 R/Info 5 0 R>>
%%EOF"""


def stored(workspace, name):
    """A corpus as `(id, text, names of the subjects, metadata)`."""
    file = workspace.catalogue.corpora()[name].file
    return [
        (
            row["id"],
            row["text"],
            [subject.removeprefix(EX) for subject in row["subjects"]],
            json.loads(row["metadata"]),
        )
        for batch in workspace.catalogue.batches(file, DOCUMENTS.names)
        for row in batch.to_pylist()
    ]
