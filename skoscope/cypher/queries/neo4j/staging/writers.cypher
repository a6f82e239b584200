// The open transactions in which Skoscope writes this thesaurus.
SHOW TRANSACTIONS YIELD transactionId, metaData
WHERE metaData.writes = [$workspace, $thesaurus]
RETURN transactionId
