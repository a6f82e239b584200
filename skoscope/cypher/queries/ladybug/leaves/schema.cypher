// A concept whose subsumers are known, itself among them, each with the fewest edges up to it.
CREATE NODE TABLE Parent (number INT32 PRIMARY KEY, subsumers INT32[], up INT16[])
