# For the link files: the Poly1305 multipliers that suit this build best, and in the least memory.

MULTIPLIER = eis
LEAN_MULTIPLIER = eis
