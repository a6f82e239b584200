"""What runs beside the requests, and what an operator sees of it."""
