# For the link files: the Poly1305 multipliers that suit this build best, and in the least memory.

MULTIPLIER = 2tables
LEAN_MULTIPLIER = 1table
