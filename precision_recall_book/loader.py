"""The text of the folded cell that hosted.py adds to a notebook. It is never called from here.

It imports inside the function, so that it leaves no names that a student's code could rely on.
"""


def load_book_code() -> None:
    """Let this notebook import the book's code, even where the book is not installed."""
    packed_book_code = "PACKED"

    import atexit
    import base64
    import importlib.machinery
    import json
    import shutil
    import sys
    import tempfile
    import zlib
    from pathlib import Path

    if sys.version_info < (3, 11):  # noqa: UP036
        raise RuntimeError("The book needs Python 3.11 or later. Choose a newer kernel or runtime.")
    try:
        texts, fonts = json.loads(zlib.decompress(base64.b64decode(packed_book_code)))
    except (ValueError, zlib.error):
        raise RuntimeError("This cell was changed. Copy it from a new download.") from None

    # A whole copy of the book on this computer comes first, so that your changes to it count.
    found = importlib.machinery.PathFinder.find_spec("helpers")
    folder = Path(found.origin).parents[1] if found and found.origin else Path.cwd()
    if not (found and all((folder / name).is_file() for name in texts)):
        folder = Path(tempfile.mkdtemp(prefix="precision-recall-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        for name, font in fonts.items():
            (folder / name).write_bytes(base64.b64decode(font))
        sys.path.insert(0, str(folder))
        # Forget any other module called helpers that has been imported already.
        packages = {name.partition("/")[0] for name in texts}
        for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
            del sys.modules[name]
    importlib.import_module("helpers")
    print("Ready. The book's code is in", folder)
