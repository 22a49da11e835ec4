"""SIMH: its console, its traces, and one way to run a program in it."""
