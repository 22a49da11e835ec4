"""`make measure`: whether an edited cipher is right, and what it costs."""
