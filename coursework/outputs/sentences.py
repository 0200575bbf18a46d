"""The words for each kind of note."""

from coursework.checks import Finding
from coursework.course.editions import Edition
from coursework.kernel.messages import DISK_MB, MAX_THREADS, MEMORY_MB
from coursework.notes import Kind, Note
from coursework.words import translate
from helpers.words.languages import translate_later

LIMITS = {"memory": MEMORY_MB, "disk": DISK_MB, "threads": MAX_THREADS}
SENTENCES = {
    # Why a file cannot be graded
    Kind.NOT_A_NOTEBOOK: translate_later("{file} is not a notebook"),
    Kind.OWN_ZIP: translate_later(
        "{file} is a zip, so its notebook must be taken out, named after the "
        "student's id, and graded alone"
    ),
    Kind.TOO_LARGE: translate_later("the file is larger than {limit} MB"),
    Kind.UNREADABLE: translate_later("the file could not be read ({error})"),
    Kind.DAMAGED: translate_later("the file is damaged or is not a notebook"),
    Kind.ID_LINE_TOO_LONG: translate_later("the line that sets student_id is too long to read"),
    Kind.OTHER_ASSIGNMENT: translate_later("the notebook is not this assignment"),
    Kind.OTHER_COURSE: translate_later(
        "the notebook was released from another course folder, with other numbers"
    ),
    Kind.LOST: translate_later("the course folder has lost {file}"),
    # Why a file has no owner, and what to do about it
    Kind.NAME_DOES_NOT_FIT: translate_later(
        "the name {name} does not fit the roster, and a group submission is not graded"
    ),
    Kind.NUMBER_DOES_NOT_FIT: translate_later("{name} is not number {number} on the roster"),
    Kind.NAMES_ANOTHER: translate_later(
        "it is named after {named}, but the id typed in it is {id}"
    ),
    Kind.CONTESTED: translate_later("other work has the id {id} too"),
    Kind.NO_ID: translate_later("no id is typed in it"),
    Kind.GIVE_EXPORT: translate_later(
        "{cause}, so give {system}'s export as the roster, or withdraw it by "
        "deleting its folder in received, {folder}"
    ),
    Kind.RENAME: translate_later(
        "{cause}, so name the file after its student and grade that copy with a roster, "
        "or withdraw it by deleting its folder in received, {folder}"
    ),
    # Why a student has no marks
    Kind.NOTHING_HANDED_IN: translate_later("nothing handed in"),
    Kind.WHICH_FILE: translate_later(
        "{files} came together with different answers, so run grade on just the "
        "file that should count"
    ),
    Kind.SHARED_ID: translate_later(
        "another student also typed the id {id}, and the roster does not say whose "
        "it is, so add a student_id column to it"
    ),
    Kind.TOO_SLOW: translate_later("the notebook did not finish in {seconds} seconds"),
    Kind.TESTS_BROKE: translate_later("the tests of {cell} broke ({error})"),
    Kind.GRADER_FAILED: translate_later("the grader failed on this notebook ({error})"),
    # Why a question needs marking
    Kind.CHANGED: translate_later("has changed since it was marked"),
    Kind.MARKED_TWICE: translate_later("was marked differently on two copies"),
    Kind.NOT_REPRODUCED: translate_later(
        "worked in the saved notebook, but when run from the top it {cause}"
    ),
    Kind.ABOVE_POINTS: translate_later("has a mark above its points"),
    Kind.OUT_OF_ORDER: translate_later(
        "worked in the saved notebook, where its cells were run in another order"
    ),
    Kind.OTHER_NAMES: translate_later("passes the notebook's check, but does not set {names}"),
    Kind.TEXT_NOT_CODE: translate_later("lacks an answer in code, but has text that may be one"),
    Kind.TWO_ANSWERS: translate_later("has a better answer in another place than at its check"),
    Kind.TEXT_ELSEWHERE: translate_later(
        "has no answer under its heading, but there is text elsewhere"
    ),
    Kind.QUESTION_MISSING: translate_later("is not in the notebook"),
    # Remarks on a row
    Kind.LATE: translate_later("late"),
    Kind.DRAFT: translate_later("a draft that was not submitted"),
    Kind.ID_FROM_NOTEBOOK: translate_later("id taken from the notebook, not confirmed"),
    Kind.ID_FROM_FILE_NAME: translate_later("id taken from the file's name, not confirmed"),
    Kind.NOT_ON_ROSTER: translate_later("not on the roster"),
    Kind.OTHER_NAME: translate_later("handed in under the name {name}"),
    Kind.UNUSABLE: translate_later("{file} could not be used ({cause})"),
    Kind.USED_IN_PLACE_OF: translate_later("used {used} in place of {others}"),
    Kind.ALSO_HANDED_IN: translate_later("also handed in as {file}"),
    Kind.RIVAL_FILE: translate_later("another file has this id too"),
    Kind.FILES_WITHOUT_OWNER: translate_later("some files have no owner yet"),
    Kind.MARKS_KEPT: translate_later("its marks by hand are kept"),
    Kind.NO_ID_TYPED: translate_later("no id is typed in the notebook"),
    Kind.OTHER_ID: translate_later("the notebook has the id {id}"),
    Kind.OTHER_ID_COST_MARKS: translate_later(
        "the notebook has the id {id}, so no marks for its numbers in {questions}"
    ),
    Kind.NOTHING_ANSWERED: translate_later("no question is answered"),
    Kind.CELL_STOPPED: translate_later("the cell that starts “{start}” {cause}"),
    Kind.ENDLESS_QUESTIONS: translate_later("did not finish: {questions}"),
    # How some code failed
    Kind.RAISED: translate_later("stopped with {error}"),
    Kind.STRAY_CHARACTER: translate_later(
        "stopped at the character “{character}” ({code}), which Python does not accept"
    ),
    Kind.FULL_WIDTH_SPACE: translate_later("stopped at a full-width space (U+3000)"),
    Kind.OUT_OF_TIME: translate_later("did not finish"),
    Kind.COULD_NOT_BE_STOPPED: translate_later("could not be stopped"),
    Kind.ENDED_KERNEL: translate_later("ended the kernel"),
    Kind.OUT_OF_MEMORY: translate_later("was stopped at the limit of {memory:,} MB of memory"),
    Kind.OUT_OF_DISK: translate_later("was stopped at the limit of {disk} MB of files"),
    Kind.TOO_MANY_THREADS: translate_later("was stopped at the limit of {threads} threads"),
    # Why an answer lost marks
    Kind.HINT: "{text}",
    Kind.UNANSWERED: translate_later("Not answered."),
    Kind.NOT_SET: translate_later("No value was set."),
    Kind.NOT_OWN_NUMBERS: translate_later(
        "The id typed in your notebook is not yours, so you worked on the wrong numbers."
    ),
    Kind.NOT_A_NUMBER: translate_later("Give a number, without quotes."),
    Kind.PERCENTAGE: translate_later("Give a share between 0 and 1, not a percentage."),
    Kind.TOO_ROUNDED: translate_later("Close, but too rounded. Give a fraction or three decimals."),
    Kind.BORROWED: translate_later(
        "Your function calls the book's code or scikit-learn. Write the calculation yourself."
    ),
    Kind.NO_FUNCTION: translate_later(
        "There is no function called {name}. Its cell must run without an error."
    ),
    Kind.RETURNS_NOTHING: translate_later(
        "Your function returns nothing. It needs return, and print is not enough."
    ),
    Kind.RETURNS_OTHER: translate_later("Your function must return numbers, and nothing else."),
    Kind.FUNCTION_RAISED: translate_later("Your function raised {error}. Try it on other inputs."),
    Kind.CODE_STOPPED: translate_later("Your code {cause}."),
    Kind.ENDLESS: translate_later("Your code did not finish. Look for a loop that never ends."),
    # About a file for Canvas or Moodle
    Kind.SCALED: translate_later(
        "The assignment there is out of {theirs}, not {ours}, so the totals are scaled."
    ),
    Kind.COLUMN_USED: translate_later("The marks are in the column {title}."),
    Kind.NEW_COLUMN: translate_later(
        "No assignment in the export has {title} in its title, so Canvas will offer "
        "the column {title} as a new one. To fill in an existing one, add --column with its title."
    ),
    Kind.WHICH_COLUMN: translate_later(
        "There is no file of marks yet, because these could each be this "
        'assignment: {titles}. Grade again and say which, as in --column "{first}".'
    ),
    Kind.NO_GRADE_COLUMN: translate_later(
        "The worksheet has no column for a grade in points, so there is no file "
        "of marks. Set the assignment's grade type to Point, and download the worksheet again."
    ),
    Kind.EXCUSED: translate_later("Left out, as Canvas has excused them: {id}."),
    Kind.FINAL_COUNT: translate_later("Students with a final mark: {final} of {listed}."),
    Kind.HELD_UNCONFIRMED: translate_later(
        "Left out, as the export does not confirm whose work it is: {ids}."
    ),
    Kind.HELD_DRAFTS: translate_later("Left out, as their work is still a draft: {ids}."),
}


def say(note: Note) -> str:
    details = {k: say(v) if isinstance(v, Note) else v for k, v in note.details.items()}
    return translate.find(SENTENCES[note.kind]).format_map(LIMITS | details)


def say_why(finding: Finding, edition: Edition) -> str:
    """A hint is in the master's own words, so its translation is in the master's catalogue."""
    return edition.hint(say(finding.note)) if finding.note.kind == Kind.HINT else say(finding.note)


def say_finding(finding: Finding, edition: Edition) -> str:
    why = say_why(finding, edition)
    return translate("{about}: {why}", about=finding.about, why=why) if finding.about else why
