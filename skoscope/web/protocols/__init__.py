"""Read-only adapters for the protocols that other tools speak. Each has a `router`."""
