"""The Sixth and Seventh Editions of Research Unix, and 2.9BSD, which is the Seventh at heart."""
