"""2.11BSD, on an 11/70 or an 11/73."""
