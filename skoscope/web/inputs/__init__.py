"""What routes take, each with its bound."""
