"""The mappings that a thesaurus has: listing, adding and exporting them, and checking them."""
