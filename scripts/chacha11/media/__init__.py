"""The formats of tapes, archives and disks."""
