"""Loading, exporting and removing thesauri."""
