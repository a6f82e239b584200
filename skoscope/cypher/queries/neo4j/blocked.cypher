// The transaction that Skoscope has given this id, if it waits for a lock.
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.skoscope = $id AND status STARTS WITH 'Blocked'
RETURN transactionId
