# For the link files: this build's fastest Poly1305 multiplier, and its smallest.

MULTIPLIER = eis
LEAN_MULTIPLIER = eis
