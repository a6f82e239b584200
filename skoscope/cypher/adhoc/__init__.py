"""Users' own queries: what they may say, and how each engine answers them."""
