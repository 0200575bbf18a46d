"""The program that runs a student's code, in a process of its own.

A student can change anything in that process, so it holds no test, no right answer and no mark.
"""
