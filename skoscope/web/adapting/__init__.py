"""What the adapters in `protocols` build on."""
