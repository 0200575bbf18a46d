"""Mend the stock theme, which throws errors and loads scripts that this book never uses."""

from pathlib import Path

from sphinx.application import Sphinx


def drop_thebe(app: Sphinx) -> None:
    """Thebe runs code on a remote server. Even when it is off, its scripts throw an error."""
    for listeners in list(app.events.listeners.values()):
        for listener in list(listeners):
            if getattr(listener.handler, "__name__", "") in (
                "init_thebe_core",
                "update_thebe_context",
            ):
                app.disconnect(listener.id)


def empty_icon_script(app: Sphinx, error: Exception | None) -> None:
    """This 1.5 MB script only redraws icons that the theme's web font already shows."""
    script = Path(app.outdir, "_static", "scripts", "fontawesome.js")
    if script.exists():
        script.write_text("")  # every page names the file, so it must stay


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", drop_thebe)
    app.connect("build-finished", empty_icon_script)
    # With no mode the theme logs an error. Its own default_mode="auto" leaves a page with
    # no colours when scripts are off.
    app.add_js_file(None, body='document.documentElement.dataset.mode ||= "auto";')
