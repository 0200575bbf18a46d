"""Hand out assignments and grade them: ``python -m coursework --help``.

Work moves one way, and grade.py follows it from end to end:

    course/     the course folder, and an assignment's master (the book's own are in masters/)
    lms/        all that is known of Canvas and of Moodle
    intake/     a download → arrivals → senders → their owners → one case for each student
    marking/    a case → answers from the kernel → automatic marks, by the tests in checks.py
    ledger/     marks given by hand in Formgrader
    outputs/    rows → the gradebook, feedback, the summary and the import files

kernel/ is the only code that shares a process with a student's. notes.py lists the notes that a
step can report. release.py hands out a master once imports.py and trial.py have checked it, and
migration.py converts course folders from format 1. The grader's own sentences are translated in
ja.po, and a master's in the catalogue beside it.
"""
