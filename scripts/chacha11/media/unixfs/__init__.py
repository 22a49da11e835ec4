"""The file systems of V6, V7 and 2.9BSD: read into a tree, and written afresh from one."""
