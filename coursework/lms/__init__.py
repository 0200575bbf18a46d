"""Learning management systems. canvas.py and moodle.py each offer the same names:

NAME                  the system
HAS_LASTING_NUMBERS   whether an account's number is the same in every assignment
account_in            who sent a file, from its path in a download
is_real               whether that path came from the system, and does not just look so
check_download        refuses a download that cannot be graded
entries_in            the students in the system's export, or None if a table is something else
fill_in               that export with the final marks, and the names of the feedback files
"""

from coursework.lms import canvas, moodle
from coursework.lms.records import Account

SYSTEMS = {moodle.NAME: moodle, canvas.NAME: canvas}


def account_in(path: str) -> Account | None:
    """Moodle comes first, because a student's own file name could look like Canvas's."""
    return moodle.account_in(path) or canvas.account_in(path)
