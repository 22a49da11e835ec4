"""The programs, by either assembler, and the release files."""
