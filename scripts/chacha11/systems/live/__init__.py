"""put, get, ls and rm on a machine that is running.

`run` has a *door*, a Unix socket in the working copy's private folder. For a *visit* it stops the
simulator, which writes out its disks, and says what the PDP-11 has yet to write. The visitor reads
the images by itself, and tries again if it needs any of that. It hands a change to `run`, since
only that can make one safely.
"""
