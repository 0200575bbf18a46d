"""Translate a page or a notebook from a catalogue. The site's build and `release` both do this."""
