import numpy as np
import pandas as pd
import pytest

from precision_recall_book.assess.command import main


@pytest.fixture(scope="session")
def mail():
    """2,000 independent messages, with scores and predictions from a weak and a strong model."""
    random = np.random.RandomState(0)
    is_spam = random.rand(2000) < 0.3
    cases = pd.DataFrame({"truth": np.where(is_spam, "spam", "ham")})
    for name, skill in [("weak", 1.5), ("strong", 3.5)]:
        scores = 1 / (1 + np.exp(-skill * (is_spam - 0.5) - random.randn(2000)))
        cases[name], cases[f"p_{name}"] = np.where(scores >= 0.5, "spam", "ham"), scores
    return cases


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, on a table or text saved as cases.csv."""
    monkeypatch.chdir(tmp_path)

    def run(table, *options):
        text = table if isinstance(table, str) else pd.DataFrame(table).to_csv(index=False)
        (tmp_path / "cases.csv").write_text(text, encoding="utf-8")
        monkeypatch.setattr("sys.argv", ["precision-recall-report", "cases.csv", *options])
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
