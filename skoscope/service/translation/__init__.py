"""What a thesaurus has, and lacks, in each language."""
