"""From a download to one case for each student. Nothing here runs a student's code."""
