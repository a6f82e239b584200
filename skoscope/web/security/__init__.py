"""What a request passes before its route: who may ask, from where, and when."""
