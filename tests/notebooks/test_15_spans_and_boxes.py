"""Chapter 15's own cells and recipes, against seqeval and pycocotools."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from pycocotools import mask
from seqeval import metrics as seqeval
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import BILOU, IOB2, IOBES
from sklearn.metrics import average_precision_score

from tests.notebooks.cells import CODE_BLOCK, cells_of

CELLS = cells_of("15")
PROSE = "\n\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
STRICT = {"mode": "strict", "scheme": IOB2}
BOX = (0, 0, 10, 10)


@pytest.fixture(scope="module")
def names(names_in):
    return names_in("15")


def run_recipe(tool, **inputs):
    """Runs the block under "Your own results in TOOL", with nothing but the reader's inputs."""
    pattern = rf"# Your own results in {tool}\n.*?```python\n(.*?)```"
    code = re.search(pattern, PROSE, re.DOTALL)[1]
    if "classes" in inputs:
        code = re.sub(r"(?m)^classes = .*", "", code)
    exec(code, inputs)
    return inputs


@pytest.mark.parametrize(("path", "other"), [("text", "image"), ("image", "text")])
def test_each_path_and_its_exercises_run_without_the_other(path, other, monkeypatch):
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: names["plt"].close("all"))
    names, section = {}, None
    for cell in CELLS:
        if cell.cell_type == "markdown":
            section = [section, *re.findall(r"^## The (\w+) path", cell.source, re.MULTILINE)][-1]
        elif section != other:
            exec(cell.source, names)
    assert ("spans" in names, "iou" in names) == (path == "text", path == "image")
    exercises = re.findall(r"^\*\*\d\.\*\* (.*?)</details>", PROSE, re.MULTILINE | re.DOTALL)
    ours = [text for text in exercises if not text.startswith(f"({other.title()} path)")]
    assert ours and all(text.startswith(f"({path.title()} path)") for text in ours)
    for code in CODE_BLOCK.findall("".join(ours)):
        exec(code, names)


# The text path


def random_sentences(seed, letters):
    """True and predicted tags. Many tags are ill-formed, and some sentences are empty."""
    random = np.random.RandomState(seed)
    tags = ["O", *(f"{letter}-{kind}" for letter in letters for kind in ["PER", "WORK-OF-ART"])]
    truths = [random.choice(tags, random.randint(9)).tolist() for _ in range(60)]
    models = [[t if random.rand() < 0.7 else str(random.choice(tags)) for t in s] for s in truths]
    return truths, models


def as_bilou(sentences):
    return [[tag.replace("E-", "L-").replace("S-", "U-") for tag in tags] for tags in sentences]


def metrics_of(tp, fp, fn):
    return [tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)]


@pytest.mark.parametrize(
    ("letters", "strict"), [("BI", False), ("BI", True), ("I", False), ("BIES", False)]
)
@pytest.mark.parametrize("seed", range(5))
def test_span_metrics_agree_with_seqeval(names, seed, letters, strict):
    sentences = random_sentences(seed, letters)
    scorers = seqeval.precision_score, seqeval.recall_score, seqeval.f1_score
    expected = [score(*sentences, **(STRICT if strict else {})) for score in scorers]
    assert metrics_of(*names["count_spans"](*sentences, strict)) == pytest.approx(expected)


def test_bilou_tags_give_the_spans_that_seqeval_finds_in_their_bioes_form(names):
    sentences, _ = random_sentences(0, "BIES")
    ours = [names["spans"](tags) for tags in as_bilou(sentences)]
    assert ours == [set(get_entities(tags)) for tags in sentences]


def test_seqeval_joins_two_bilou_locations_unless_it_is_strict(names):
    sentences = (
        [["B-PER", "L-PER", "O", "U-LOC", "U-LOC"]],
        [["B-PER", "L-PER", "O", "B-LOC", "L-LOC"]],
    )
    with pytest.warns(UserWarning, match="seems not to be NE tag"):
        assert seqeval.f1_score(*sentences) == 1
    ours = metrics_of(*names["count_spans"](*sentences))[2]
    assert ours == pytest.approx(seqeval.f1_score(*sentences, mode="strict", scheme=BILOU)) == 0.4


@pytest.mark.parametrize(("scheme", "end"), [(IOBES, "E-PER"), (BILOU, "L-PER")])
def test_strict_seqeval_ignores_a_span_that_lacks_its_end(scheme, end):
    sentences = [["B-PER", end]] * 2, [["B-PER", end], ["B-PER", "I-PER"]]
    options = {"mode": "strict", "scheme": scheme}
    assert seqeval.precision_score(*sentences, **options) == 1
    assert seqeval.recall_score(*sentences, **options) == 0.5


def test_seqeval_gives_the_two_values_in_the_opening(names):
    sentence = [names["truth"]], [names["model"]]
    assert seqeval.f1_score(*sentence) == pytest.approx(2 / 3)
    assert seqeval.f1_score(*sentence, **STRICT) == pytest.approx(2 / 5)


def test_the_seqeval_recipe_prints_the_chapters_strict_metrics(names, capsys):
    run_recipe("seqeval", truth=names["truth"], model=names["model"])
    row = re.search(r"micro avg(.*)", capsys.readouterr().out)[1].split()
    counts = names["count_spans"]([names["truth"]], [names["model"]], strict=True)
    assert row[:3] == [f"{value:.2f}" for value in metrics_of(*counts)]


@pytest.mark.parametrize(
    ("truths", "models", "counts"),
    [
        ([["B-PER", "O"]], [["O", "O"]], (0, 0, 1)),
        ([["O", "O"]], [["B-PER", "O"]], (0, 1, 0)),
        ([], [], (0, 0, 0)),
        ([["B", "I", "O", "B"]], [["B", "I", "O", "O"]], (1, 0, 1)),
        ([["B-PER"], ["I-PER"]], [["B-PER"], ["O"]], (1, 0, 1)),  # no span crosses sentences
        (pd.Series([["B-PER"], ["O"]], index=[1, 0]), np.array([["B-PER"], ["O"]]), (1, 0, 0)),
    ],
)
def test_spans_are_counted_in_unusual_sentences(names, truths, models, counts):
    assert names["count_spans"](truths, models) == counts


@pytest.mark.parametrize(
    ("truths", "models", "strict", "message"),
    [
        ([["PER"]], [["O"]], False, "PER: .* allows only"),
        ([["B_PER"]], [["O"]], False, "B_PER: .* allows only"),
        ([[""]], [["O"]], False, "allows only"),
        ([[-100]], [[0]], False, "-100: .* allows only"),
        ([["B-PER"]], [["S-PER"]], True, "S-PER: strict=True"),
        ([["U-PER"]], [["O"]], True, "U-PER: strict=True"),
        (["B-PER"], ["O"], False, "a list of tags for each sentence"),
        ([["O", "O"]], [["O"]], False, "Each word"),
        ([["O"], ["O"]], [["O"]], False, "shorter"),
    ],
)
def test_tags_that_would_be_misread_are_refused(names, truths, models, strict, message):
    with pytest.raises(ValueError, match=message):
        names["count_spans"](truths, models, strict)


# The image path


def coco_summary(detections, objects, **inputs):
    inputs |= {"all_detections": detections, "all_objects": objects}
    return run_recipe("pycocotools", **inputs)["evaluation"].stats.tolist()


def chapter_maps(names, detections, objects):
    return [names["coco_map"](detections, objects, needed) for needed in (names["ten"], [0.5])]


def random_images(seed, labels=("car", "bus", "van"), images=(3, 1, 20, 0, 4)):
    """Scores and overlaps tie. The last image is empty, and the last class has no object."""
    random = np.random.RandomState(seed)

    def pick(options):
        return options[random.randint(len(options))]

    def box():
        return [*random.randint(3, size=2).tolist(), *random.randint(2, 5, size=2).tolist()]

    objects = {i: [(pick(labels[:-1]), box()) for _ in range(random.randint(9))] for i in images}
    detections = [(random.randint(5), pick(images), pick(labels), box()) for _ in range(50)]
    return detections, {**objects, images[-1]: []}


def test_iou_agrees_with_pycocotools(names):
    boxes = np.random.RandomState(0).randint(6, size=(40, 4)).tolist()  # some have no area
    ours = [[names["iou"](a, b) for b in boxes] for a in boxes]
    assert np.array(ours) == pytest.approx(mask.iou(boxes, boxes, [0] * len(boxes)))


@pytest.mark.parametrize("dtype", [np.uint16, np.int16, np.float16])
def test_iou_does_not_overflow_in_a_small_number_type(names, dtype):
    a, near, far = np.array([[0, 0, 400, 400], [0, 0, 400, 200], [900, 0, 400, 400]], dtype)
    assert [names["iou"](a, near), names["iou"](a, far)] == [0.5, 0]


@pytest.mark.parametrize("options", [{}, {"labels": (0, 7, 2), "images": ("b", "a", "10", "9")}])
@pytest.mark.parametrize("seed", range(10))
def test_map_agrees_with_the_pycocotools_recipe(names, seed, options):
    images = random_images(seed, **options)
    summary = coco_summary(*images, classes=options.get("labels", ["car", "bus", "van"]))
    assert chapter_maps(names, *images) == pytest.approx(summary[:2])


def test_the_recipe_gives_minus_one_for_the_sizes_that_the_example_lacks(names):
    images = names["all_detections"], names["all_objects"]
    summary = coco_summary(*images)
    assert summary[:2] == pytest.approx(chapter_maps(names, *images))
    assert [line for line, value in enumerate(summary) if value == -1] == [4, 5, 10, 11]


def test_json_files_give_the_same_summary_as_the_recipe(tmp_path):
    detections, objects = random_images(0, labels=(1, 2, 3))
    inputs = {"all_detections": detections, "all_objects": objects, "classes": [1, 2, 3]}
    recipe = run_recipe("pycocotools", **inputs)
    files = {
        "truth": recipe["as_coco"](recipe["real"]).dataset,
        "results": recipe["as_coco"](detections).dataset["annotations"],
    }
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    truth = recipe["COCO"](str(tmp_path / "truth"))
    evaluation = recipe["COCOeval"](truth, truth.loadRes(str(tmp_path / "results")), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    assert evaluation.stats == pytest.approx(recipe["evaluation"].stats)


def test_no_detection_gives_zero(names):
    images = [], names["objects"]
    assert chapter_maps(names, *images) == coco_summary(*images)[:2] == [0, 0]


def test_no_object_is_undefined(names):
    images = names["detections"], {"street": []}
    ap = names["coco_ap"](names["match"](*images), "car")
    assert np.isnan([*chapter_maps(names, *images), ap]).all()
    assert set(coco_summary(*images)) == {-1}


def test_scikit_learn_acts_as_if_the_missed_car_were_not_there(names):
    hits, scores = names["hits"], [score for score, *_ in names["detections"]]
    assert average_precision_score(hits, scores) == pytest.approx((1 + 2 / 3 + 3 / 4) / 3)


def test_an_image_that_is_not_listed_is_refused(names):
    images = [(0.9, "1", "car", BOX)], {1: [("car", BOX)]}
    with pytest.raises(ValueError, match="'1' is not listed"):
        names["match"](*images)
    with pytest.raises(KeyError, match="'1'"):
        coco_summary(*images)


@pytest.mark.parametrize(
    ("true", "predicted"), [("car", 2), (2, "car"), ("car", "Car"), ("0", np.int64(0)), (1, 0)]
)
def test_classes_that_are_written_in_two_ways_are_refused(names, true, predicted):
    images = [(0.9, "a", predicted, BOX)], {"a": [(true, BOX)]}
    for name, more in [("match", []), ("coco_map", [[0.5]]), ("detector_matrix", [])]:
        with pytest.raises(ValueError, match="No detection has one of the true classes"):
            names[name](*images, *more)
    for listed in (true, predicted):
        with pytest.raises(ValueError, match="not in list"):
            coco_summary(*images, classes=[listed])


def test_a_class_number_may_be_a_float(names):
    images = [(0.9, "a", np.float32(0), BOX)], {"a": [(0, BOX)]}
    assert chapter_maps(names, *images) == [1, 1]
    assert coco_summary(*images, classes=[0])[:2] == pytest.approx([1, 1])


def test_detections_that_can_be_read_only_once_are_refused(names):
    with pytest.raises(TypeError, match="'zip' has no len"):
        names["coco_map"](
            zip([0.9], ["street"], ["car"], [BOX], strict=True), names["objects"], [0.5]
        )


def test_a_box_of_another_class_matches_only_in_the_matrix(names):
    images = [(0.9, "a", 1, BOX)], {"a": [(0, BOX)], "b": [(1, BOX)]}
    assert names["match"](*images) == [(None, 1), (0, None), (1, None)]
    assert names["detector_matrix"](*images).values.tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]


def test_the_matrix_has_misses_in_its_last_column_and_false_alarms_in_its_last_row(names):
    matrix = names["detector_matrix"]
    assert matrix([], names["objects"]).values.tolist() == [[0, 4], [0, 0]]
    assert matrix(names["detections"], {"street": []}).values.tolist() == [[0, 0], [5, 0]]
    assert matrix([], {}).values.tolist() == [[0]]


@pytest.mark.parametrize("seed", range(5))
def test_the_matrix_counts_each_object_and_each_detection_once(names, seed):
    detections, objects = random_images(seed)
    matrix = names["detector_matrix"](detections, objects)
    real = [label for things in objects.values() for label, _ in things]
    for label in ["car", "bus", "van"]:
        assert matrix.loc[label].sum() == real.count(label)
        assert matrix[label].sum() == [found[2] for found in detections].count(label)


@pytest.mark.parametrize(("threshold", "counts"), [(0.25, (3, 6)), (0.55, (3, 5))])
def test_a_score_threshold_changes_the_precision_of_car(names, threshold, counts):
    kept = [found for found in names["all_detections"] if found[0] > threshold]
    column = names["detector_matrix"](kept, names["all_objects"])["car"]
    assert (column["car"], column.sum()) == counts
