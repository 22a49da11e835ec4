"""What any part may need of the host: files, streams, signals, terminals, flags and keys."""
