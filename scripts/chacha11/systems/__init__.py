"""The systems that the programs run under: a folder for each."""
