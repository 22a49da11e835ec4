"""The commands run, put, get, ls and tape."""
