"""Hand out the assignments and grade them: ``python -m coursework --help``.

A submission moves one way: downloads → submissions → rebuild → execute → marks → outputs.
"""
