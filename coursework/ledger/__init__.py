"""Marks and comments given by hand, which belong to a student and are never lost."""
