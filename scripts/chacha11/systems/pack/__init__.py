"""The stand-alone pack, on any PDP-11."""
