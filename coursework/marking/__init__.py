"""From a student's notebook to its automatic marks, which are decided in the grader's process."""
