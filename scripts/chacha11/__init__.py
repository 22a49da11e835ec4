"""The host side of chacha11: build, boot, test and talk to the PDP-11 programs."""
