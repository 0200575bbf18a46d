"""Chapter 14's own cells, against trec_eval and scikit-learn."""

import contextlib
import functools
import io

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from scipy.stats import binom, multinomial
from sklearn.metrics import average_precision_score, ndcg_score

from tests.notebooks.cells import CODE_BLOCK, cells_of

TREC_NAMES = {
    "precision_at": "P_{k}",
    "recall_at": "recall_{k}",
    "reciprocal_rank": "recip_rank",
    "average_precision_at": "map_cut_{k}",
    "ndcg_at": "ndcg_cut_{k}",
}
DOCUMENTS = [f"d{number}" for number in range(12)]
SECOND = 1 / np.log2(3)  # the discounted gain of a grade of 1 at rank 2


@pytest.fixture(scope="module")
def names(names_in):
    return names_in("14")


@pytest.fixture(scope="module")
def all_five(names):
    return lambda results, grades, k: [names[name](results, grades, k) for name in TREC_NAMES]


def random_searches(seed):
    """Lists of every length, for queries with one to eight judgements of grade -1 to 3."""
    random = np.random.RandomState(seed)
    results, grades = {}, {}
    for query in (f"q{number}" for number in range(100)):
        results[query] = random.permutation(DOCUMENTS)[: random.randint(13)].tolist()
        judged = random.permutation(DOCUMENTS)[: random.randint(1, 9)].tolist()
        grades[query] = {document: random.randint(-1, 4) for document in judged}
    return results, grades


def trec_eval(scores, grades, measure):
    by_query = pytrec_eval.RelevanceEvaluator(grades, {measure}).evaluate(scores)
    return {query: values[measure] for query, values in by_query.items()}


@pytest.mark.parametrize("k", [1, 3, 5, 20])
@pytest.mark.parametrize("name", TREC_NAMES)
def test_each_metric_agrees_with_trec_eval_on_every_query(names, name, k):
    results, grades = random_searches(seed=k)
    cut = k if name == "reciprocal_rank" else None  # recip_rank has no k of its own
    scores = {q: {d: -rank for rank, d in enumerate(results[q][:cut])} for q in results}
    expected = trec_eval(scores, grades, TREC_NAMES[name].format(k=k))
    values = names["per_query"](names[name], results, grades, k)
    assert values == pytest.approx([expected[query] for query in grades])


def test_scikit_learn_divides_average_precision_by_the_hits(names):
    results, grades = random_searches(seed=0)
    for query in list(results)[:30]:
        is_hit = [grades[query].get(document, 0) > 0 for document in results[query]]
        if any(is_hit):
            theirs = average_precision_score(is_hit, -np.arange(len(is_hit)))
            ours = names["average_precision_at"](results[query], grades[query], 20)
            relevant = sum(grade > 0 for grade in grades[query].values())
            assert ours * relevant == pytest.approx(theirs * sum(is_hit))


@pytest.mark.parametrize("k", [1, 5, 12])
def test_ndcg_agrees_with_scikit_learn_when_it_has_a_row_for_every_document(names, k):
    for gains in np.random.RandomState(k).choice([0, 0, 0.5, 1, 3], (20, 12)):
        ours = names["ndcg_at"](DOCUMENTS, dict(zip(DOCUMENTS, gains, strict=True)), k)
        assert ours == pytest.approx(ndcg_score([gains], [-np.arange(12)], k=k))


def test_the_ndcg_worked_by_hand_is_right(names):
    assert names["dcg"](names["grades_found"](names["results"], names["grades"], 5)) == 2.5
    assert names["dcg"]([names["grades"][d] for d in "AYCX"]) == pytest.approx(4.19, abs=0.005)
    assert names["ndcg_at"](list("AYCX"), names["grades"], 5) == 1
    assert names["ndcg_at"](names["results"], {"A": 2, "C": 1}, 5) == pytest.approx(
        names["shown_only"]
    )


@pytest.mark.parametrize(
    ("results", "grades", "expected"),
    [
        pytest.param([], {"A": 1}, [0] * 5, id="nothing found"),
        pytest.param(["A"], {}, [0] * 5, id="nothing judged"),
        pytest.param(["A"], {"A": 0}, [0] * 5, id="nothing relevant"),
        pytest.param(["A"], {"A": 2}, [1 / 3, 1, 1, 1, 1], id="shorter than k"),
        pytest.param(
            ["B", "A"], {"A": 1, "B": 0, "C": 0}, [1 / 3, 1, 0.5, 0.5, SECOND], id="grade 0"
        ),
        pytest.param(
            ["A", "A", "B"],
            {"A": 1, "B": 1},
            [2 / 3, 1, 1, 5 / 6, 1.5 / (1 + SECOND)],
            id="repeats",
        ),
        pytest.param(
            ["A", "A", "A", "B"],
            {"B": 1},
            [0] * 5,
            id="repeats take places",
        ),
    ],
)
def test_awkward_queries(all_five, results, grades, expected):
    assert all_five(results, grades, 3) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("result_id", "judged_id"), [(int, int), (int, np.int64), (np.int32, int), (np.str_, str)]
)
def test_python_and_numpy_ids_match(names, all_five, result_id, judged_id):
    results = [result_id(12), result_id(0), result_id(5)]
    grades = {judged_id(0): 1, judged_id(12): 0}
    expected = [1 / 3, 1, 0.5, 0.5, SECOND]
    assert all_five(results, grades, 3) == pytest.approx(expected)
    assert names["unjudged_at"](results, grades, 3) == pytest.approx(1 / 3)
    assert run_pytrec_eval_recipe({1: results}, {1: grades}) == [0.2, 1, 0.5, 0.5, 0.631]


@pytest.mark.parametrize(
    ("results", "grades", "cause"),
    [
        ("doc7", {"doc7": 1}, "results as a list"),
        ({"A", "B"}, {"A": 1}, "results as a list"),
        ({"B": 0.1, "A": 0.9}, {"A": 1}, "results as a list"),
        (pd.Series({"A": 9, "B": 1}), {"A": 1}, "results as a list"),
        (np.array([[7, 8]]), {7: 1}, "results as a list"),
        (["doc7"], "doc7", "grades as a dict"),
        (["A"], {"A"}, "grades as a dict"),
        ([7], pd.Series([7]), "grades as a dict"),
        ([7], {"7": 1}, "all text or all integers"),
        (["7"], {7: 1}, "all text or all integers"),
        ([("A", 0.9)], {"A": 1}, "all text or all integers"),
        ([(7, 0.9)], {7: 1}, "all text or all integers"),
        ([[7, 8]], {7: 1}, "all text or all integers"),
        ([7.0], {7: 1}, "all text or all integers"),
        ([7], {7.0: 1}, "all text or all integers"),
    ],
)
def test_any_other_input_raises_with_its_cause(names, results, grades, cause):
    for name in [*TREC_NAMES, "unjudged_at"]:
        with pytest.raises(TypeError, match=cause):
            names[name](results, grades, 3)
    with pytest.raises(TypeError, match=cause):
        run_pytrec_eval_recipe({"q": results}, {"q": grades})


def test_queries_are_paired_by_id_and_a_missing_one_gets_zero(names):
    results = {3: ["B", "A"], "not judged": ["A"], 1: ["A"]}
    grades = {1: {"A": 1}, 2: {"A": 1}, 3: {"A": 1}}
    assert names["per_query"](names["reciprocal_rank"], results, grades, 2).tolist() == [1, 0, 0.5]


@pytest.mark.parametrize(
    "results", [{"q1": ["A"]}, {"1": ["A"]}, {}, pd.DataFrame({"query": [1], "id": ["A"]})]
)
def test_results_for_none_of_the_judged_queries_raise(names, results):
    with pytest.raises(ValueError, match="No query has the same id"):
        names["per_query"](names["recall_at"], results, {1: {"A": 1}}, 1)
    with pytest.raises(ValueError, match="No query has the same id"):
        run_pytrec_eval_recipe(results, {1: {"A": 1}})


def test_pytrec_eval_gives_no_row_for_a_missing_query():
    grades = {"answered": {"d1": 1}, "missing": {"d2": 1}}
    assert trec_eval({"answered": {"d1": 1}}, grades, "recall_1") == {"answered": 1}


@functools.cache
def pytrec_eval_recipe():
    """The fenced block, after the one cell that it says to copy."""
    cells = [cell.source for cell in cells_of("14")]
    (copied,) = (cell for cell in cells if "def check(" in cell)
    section = "\n".join(cells).split("## Your own results in pytrec_eval")[1]
    return copied + "\n" + CODE_BLOCK.search(section)[1]


def run_pytrec_eval_recipe(all_results, all_grades):
    """The means that the recipe prints."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(pytrec_eval_recipe(), {"all_results": all_results, "all_grades": all_grades})
    return [float(line.split(": ")[1]) for line in printed.getvalue().splitlines()]


def messy_searches():
    """Repeats, NumPy ids and grades, and queries that are missing, empty or unjudged."""
    random = np.random.RandomState(0)
    results = {query: list(random.randint(8, size=random.randint(10))) for query in range(10, 60)}
    grades = {
        query: {d: np.int64(random.choice(4)) for d in random.choice(8, random.randint(7))}
        for query in range(50)
    }
    return results, grades


@pytest.mark.parametrize(
    "searches",
    [
        pytest.param(lambda names: (names["all_results"], names["all_grades"]), id="chapter"),
        pytest.param(lambda names: (names["new"], names["known"]), id="digits"),
        pytest.param(lambda names: messy_searches(), id="messy"),
        pytest.param(lambda names: ({"invoice": []}, names["all_grades"]), id="nothing found"),
    ],
)
def test_the_pytrec_eval_recipe_gives_the_chapters_means(names, searches):
    data = searches(names)
    ours = [names["per_query"](names[name], *data, 5).mean() for name in TREC_NAMES]
    assert run_pytrec_eval_recipe(*data) == pytest.approx(ours, abs=0.000501)


def test_the_pytrec_eval_recipe_does_not_round_a_grade():
    with pytest.raises(TypeError, match="integer"):
        run_pytrec_eval_recipe({"q": ["A"]}, {"q": {"A": 0.5}})


def test_unjudged_places_bound_the_true_precision(names):
    results, grades = messy_searches()
    known = {q: dict(list(judged.items())[:2]) for q, judged in grades.items()}
    true = names["per_query"](names["precision_at"], results, grades, 5)
    seen = names["per_query"](names["precision_at"], results, known, 5)
    unjudged = names["per_query"](names["unjudged_at"], results, known, 5)
    assert np.all((seen <= true) & (true <= seen + unjudged + 1e-12))
    assert names["unjudged_at"](["A", "A", "B"], {"A": 0}, 5) == 1 / 5


def test_the_pictured_query_has_the_hits_that_its_alt_text_gives(names):
    query = names["query"]
    hits = [
        len(names["hit_ranks"](names[search][query], names[grades][query], 10))
        for search, grades in [("old", "known"), ("new", "known"), ("new", "same_digit")]
    ]
    assert hits == [8, 4, 10]


@pytest.mark.parametrize("values", [[0.5, -0.2], [50, 100], [0.5, np.nan]])
def test_the_interval_refuses_a_value_outside_its_range(names, values):
    with pytest.raises(ValueError, match="from 0 to 1"):
        names["interval"](values, worst=0)


def test_the_interval_reads_a_shuffled_column_by_position(names):
    column = pd.Series([True, False, True], index=[7, 0, 3])
    assert names["interval"](column, 0) == pytest.approx(names["interval"]([1, 0, 1], 0))


@pytest.mark.parametrize("n", [10, 25, 50])
def test_the_interval_for_a_hit_rate_covers_even_when_most_samples_all_succeed(names, n):
    hits = np.arange(n + 1)
    low, high = np.transpose([names["interval"](np.arange(n) < h, worst=0) for h in hits])
    rates = np.arange(1, 100)[:, None] / 100
    coverage = (binom.pmf(hits, n, rates) * ((low <= rates) & (rates <= high))).sum(axis=1)
    assert 0.94 < coverage.mean() < 0.97
    assert coverage.min() > 0.87


@pytest.mark.slow
@pytest.mark.parametrize("n", [10, 25, 50])
def test_the_interval_for_a_difference_in_hit_rates_covers(names, n):
    @functools.cache
    def interval(counts):
        return names["interval"](np.repeat([1, -1, 0], counts), worst=-1)

    samples = np.array([(w, x, n - w - x) for w in range(n + 1) for x in range(n + 1 - w)])
    for wins, losses in [(0.01, 0), (0.1, 0), (0.05, 0.05), (0.3, 0.05), (0.9, 0), (0.5, 0.5)]:
        chances = multinomial.pmf(samples, n, [wins, losses, 1 - wins - losses])
        likely = chances > 1e-4  # the other samples count as failures
        low, high = np.transpose([interval(tuple(counts)) for counts in samples[likely]])
        covered = (low <= wins - losses) & (wins - losses <= high)
        assert chances[likely][covered].sum() > 0.91, (wins, losses)


def reciprocal_ranks(random, chance, size):
    ranks = random.geometric(chance, size)
    return np.where(ranks <= 10, 1 / ranks, 0)


SKEWED = {
    "MRR near 1": (lambda r, size: reciprocal_ranks(r, 0.9, size), 0),
    "AP near 0": (lambda r, size: r.beta(0.3, 3, size), 0),
    "difference in MRR": (
        lambda r, size: reciprocal_ranks(r, 0.7, size) - reciprocal_ranks(r, 0.3, size),
        -1,
    ),
    "small gains, rare big losses": (
        lambda r, size: np.where(r.rand(size) < 0.05, -0.9, r.uniform(0, 0.1, size)),
        -1,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("n", [10, 25, 50])
@pytest.mark.parametrize("design", SKEWED)
def test_the_interval_covers_the_mean_of_a_skewed_metric(names, design, n):
    draw, worst = SKEWED[design]
    random = np.random.RandomState(n)
    truth = draw(random, 200_000).mean()
    low, high = np.transpose([names["interval"](draw(random, n), worst) for _ in range(150)])
    assert np.mean((low <= truth) & (truth <= high)) >= 0.9


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_lessons_of_the_image_search_hold_on_other_queries(names, seed):
    pixels, digit, per_query = names["pixels"], names["digit"], names["per_query"]
    queries, documents = np.split(np.random.RandomState(seed).permutation(len(digit)), [100])
    grades = {
        q: dict.fromkeys(documents[digit[documents] == digit[q]].tolist(), 1) for q in queries
    }
    assert np.mean([len(found) for found in grades.values()]) == pytest.approx(170, abs=2)
    old, new = (names["search"](seen, queries, documents) for seen in (pixels[:, :32], pixels))

    def lead(name, grades):
        return per_query(names[name], new, grades, 10) - per_query(names[name], old, grades, 10)

    assert all(lead(name, grades).mean() > 0 for name in TREC_NAMES)
    assert names["interval"](lead("ndcg_at", grades), worst=-1)[0] > 0
    known = {q: {d: grades[q].get(d, 0) for d in old[q][:10]} for q in queries}
    assert lead("precision_at", known).mean() < 0
