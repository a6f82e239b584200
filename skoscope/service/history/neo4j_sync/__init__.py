"""Taking in the changes that maintainers make directly in Neo4j."""
