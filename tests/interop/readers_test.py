"""Other people's readers must see the boxes that went into Goshawk."""

import csv
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import cv2
import datumaro
import numpy as np
import trackeval
import trax
import trax.client
from got10k.datasets import GOT10k
from got10k.experiments import ExperimentOTB
from perfetto.trace_processor import TraceProcessor, TraceProcessorConfig
from pycocotools.coco import COCO

GOSHAWK = Path(__file__).resolve().parents[2] / "build/release/bin/goshawk"
FRAMES, WIDTH, HEIGHT = 30, 320, 240
LABELS = {1: "pedestrian", 2: "car"}
# (frame, track) -> x, y, w, h. The car comes late and leaves early.
BOXES = {(f, 1): (20 + 3 * f, 30 + f, 40, 56) for f in range(FRAMES)}
BOXES |= {(f, 2): (240 - 2 * f, 150, 48, 32) for f in range(5, 20)}
OCCLUDED = {(10, 2), (11, 2)}


def goshawk(*arguments):
    return subprocess.run([GOSHAWK, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def write_clip(folder):
    """Bright textured targets on a dark ground."""
    folder.mkdir()
    random = np.random.default_rng(1)
    looks = {track: random.integers(130, 256, (8, 8, 3), np.uint8) for track in LABELS}
    ground = cv2.resize(random.integers(0, 60, (30, 40, 3), np.uint8), (WIDTH, HEIGHT))
    for frame in range(FRAMES):
        picture = ground.copy()
        for track, look in looks.items():
            if box := BOXES.get((frame, track)):
                x, y, w, h = box
                picture[y : y + h, x : x + w] = cv2.resize(look, (w, h), interpolation=cv2.INTER_NEAREST)
        cv2.imwrite(str(folder / f"{frame + 1:08}.jpg"), picture)


def write_truth(path, tracks):
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["frame", "track", "x", "y", "w", "h", "occluded", "label"])
        for (frame, track), box in BOXES.items():
            if track in tracks:
                table.writerow([frame, track, *box, int((frame, track) in OCCLUDED), LABELS[track]])


class Readers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.clip = self.folder / "clip"
        write_clip(self.clip)

    def export(self, format, name, *options, tracks=(1, 2)):
        write_truth(self.folder / "truth.csv", tracks)
        output = self.folder / name
        output.parent.mkdir(parents=True, exist_ok=True)
        goshawk("convert", self.folder / "truth.csv", "--video", self.clip, "--to", format, "-o", output, *options)
        return output

    def assert_same_boxes(self, seen):
        """`seen` maps (frame, label) to a box."""
        expected = {(frame, LABELS[track]): box for (frame, track), box in BOXES.items()}
        self.assertEqual(sorted(seen), sorted(expected))
        np.testing.assert_allclose([seen[key] for key in expected], list(expected.values()), atol=0.01)

    def check_with_datumaro(self, path, format, frame_of, holds_occlusion=True):
        dataset = datumaro.Dataset.import_from(str(path), format)
        names = dataset.categories()[datumaro.AnnotationType.label]
        shapes = {
            (frame_of(item), names[shape.label].name): shape
            for item in dataset
            for shape in item.annotations
            if not shape.attributes.get("outside")
        }
        self.assert_same_boxes({key: shape.get_bbox() for key, shape in shapes.items()})
        if holds_occlusion:
            occluded = {key for key, shape in shapes.items() if shape.attributes["occluded"]}
            self.assertEqual(occluded, {(frame, LABELS[track]) for frame, track in OCCLUDED})
            self.assertEqual(len({(label, s.attributes["track_id"]) for (_, label), s in shapes.items()}), 2)

    def test_datumaro_reads_cvat(self):
        self.check_with_datumaro(self.export("cvat", "a.xml"), "cvat", lambda item: int(item.attributes["frame"]))

    def test_datumaro_reads_mot(self):
        shutil.unpack_archive(self.export("mot", "a.zip"), self.folder / "mot")
        self.check_with_datumaro(self.folder / "mot", "mot_seq", lambda item: int(item.id) - 1)

    def test_datumaro_reads_yolo(self):
        self.check_with_datumaro(self.export("yolo", "yolo"), "yolo", lambda item: int(item.id[-6:]), False)

    def test_pycocotools(self):
        coco = COCO(str(self.export("coco", "a.json")))
        shapes = coco.loadAnns(coco.getAnnIds())
        self.assert_same_boxes(
            {(coco.imgs[s["image_id"]]["frame_id"], coco.cats[s["category_id"]]["name"]): s["bbox"] for s in shapes}
        )
        self.assertEqual({shape["track_id"] for shape in shapes}, {1, 2})

    def test_trackeval_reads_mot_as_truth_and_as_result(self):
        self.export("mot", "gt/clip")
        self.export("mot", "results/goshawk/data/clip.txt", tracks=[1])
        dataset = trackeval.datasets.MotChallenge2DBox(
            {
                "GT_FOLDER": str(self.folder / "gt"),
                "TRACKERS_FOLDER": str(self.folder / "results"),
                "SEQ_INFO": {"clip": FRAMES},
                "SKIP_SPLIT_FOL": True,
                "PRINT_CONFIG": False,
            }
        )
        raw = dataset.get_raw_seq_data("goshawk", "clip")
        names = {number: name for name, number in dataset.class_name_to_class_id.items()}
        self.assert_same_boxes(
            {(f, names[c]): box for f in range(FRAMES) for c, box in zip(raw["gt_classes"][f], raw["gt_dets"][f])}
        )
        scores = trackeval.metrics.HOTA().eval_sequence(dataset.get_preprocessed_seq_data(raw, "pedestrian"))
        np.testing.assert_allclose(scores["HOTA"], 1)

    def test_trackeval_gives_our_mota_and_idf1(self):
        random = np.random.default_rng(1)
        truth, result = [], []
        for frame in range(1, 81):
            for track in range(1, 9):
                box = np.array([20 * track + frame * (track % 3), 50, 40, 80]) + random.normal(0, 1, 4)
                truth.append([frame, track, *box, int(random.random() > 0.05), -1, -1, -1])
                if random.random() > 0.1:
                    result.append([frame, (track + frame // 30) % 8 + 1, *(box + random.normal(0, 6, 4)), 1, -1, -1, -1])
        paths = [self.folder / "crowd/results/goshawk/data/clip.txt", self.folder / "crowd/gt/clip/gt/gt.txt"]
        for path, rows in zip(paths, (result, truth)):
            path.parent.mkdir(parents=True)
            np.savetxt(path, rows, fmt="%g", delimiter=",")
        dataset = trackeval.datasets.MotChallenge2DBox(
            {
                "GT_FOLDER": str(self.folder / "crowd/gt"),
                "TRACKERS_FOLDER": str(self.folder / "crowd/results"),
                "SEQ_INFO": {"clip": 80},
                "BENCHMARK": "MOT15",
                "SKIP_SPLIT_FOL": True,
                "PRINT_CONFIG": False,
            }
        )
        data = dataset.get_preprocessed_seq_data(dataset.get_raw_seq_data("goshawk", "clip"), "pedestrian")
        ours = json.loads(goshawk("eval", *paths, "--json"))
        self.assertAlmostEqual(ours["mota"], trackeval.metrics.CLEAR().eval_sequence(data)["MOTA"])
        self.assertAlmostEqual(ours["idf1"], trackeval.metrics.Identity().eval_sequence(data)["IDF1"])

    def test_got10k_reads_a_sequence(self):
        sequence = self.export("got10k", "got/train/car", tracks=[2])
        shutil.copytree(self.clip, sequence, dirs_exist_ok=True)
        (sequence.parent / "list.txt").write_text("car\n")
        _, boxes, meta = GOT10k(str(self.folder / "got"), "train", return_meta=True)[0]
        seen = {(frame, 2): tuple(boxes[frame]) for frame in np.flatnonzero(meta["absence"] == 0)}
        self.assertEqual(seen, {key: box for key, box in BOXES.items() if key[1] == 2})
        self.assertEqual(meta["object_class"], "car")

    def test_eval_agrees_with_got10k(self):
        truth = self.export("otb", "groundtruth_rect.txt", tracks=[1])
        true_boxes = np.loadtxt(truth, delimiter=",")
        result = np.abs(true_boxes + np.random.default_rng(2).normal(0, 12, true_boxes.shape)).round(2)
        np.savetxt(self.folder / "result.txt", result, "%.2f", ",")
        experiment = ExperimentOTB.__new__(ExperimentOTB)  # its constructor downloads the benchmark
        experiment.nbins_iou, experiment.nbins_ce = 21, 51
        overlaps, distances = experiment._calc_metrics(result, true_boxes)
        success, precision = experiment._calc_curves(overlaps, distances)
        ours = json.loads(goshawk("eval", self.folder / "result.txt", truth, "--json"))
        np.testing.assert_allclose(
            [ours["auc"], ours["precision"], ours["mean_iou"]], [success.mean(), precision[20], overlaps.mean()], 1e-5
        )

    def test_trax_client_tracks_two_objects(self):
        process = self.enterContext(subprocess.Popen([GOSHAWK, "trax"], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        client = trax.client.Client((process.stdin.fileno(), process.stdout.fileno()), log=lambda text: None)

        def image(frame):
            return {"color": trax.FileImage.create(str(self.clip / f"{frame + 1:08}.jpg"))}

        client.initialize(image(5), [(trax.Rectangle.create(*BOXES[5, track]), {}) for track in LABELS], {})
        for frame in range(6, 20):
            objects, _ = client.frame(image(frame), {}, [])
            expected = [BOXES[frame, track] for track in LABELS]
            np.testing.assert_allclose([region.bounds() for region, _ in objects], expected, atol=2)
        client.quit()
        self.assertEqual(process.wait(10), 0)

    @unittest.skipUnless(shutil.which("trace_processor_shell"), "needs Perfetto's trace_processor_shell in PATH")
    def test_perfetto_reads_the_trace(self):
        trace = self.folder / "trace.json"
        goshawk("track", self.clip, "--box", "20,30,40,56", "--timings", trace, "-o", "-")
        events = [event for event in json.loads(trace.read_text())["traceEvents"] if event["ph"] == "X"]
        config = TraceProcessorConfig(bin_path=shutil.which("trace_processor_shell"))
        with TraceProcessor(trace=str(trace), config=config) as processor:
            self.assertEqual(next(processor.query("select count(*) as n from slice")).n, len(events))


if __name__ == "__main__":
    unittest.main()
