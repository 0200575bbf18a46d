"""Hand out the assignments and grade them."""
