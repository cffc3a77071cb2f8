#include "engine/annotation/track_edits.h"
#include "engine/formats/format.h"
#include "engine/video/image_folder.h"
#include "tests/support/projects.h"
#include "tests/support/support.h"

#include <opencv2/core.hpp>

using namespace goshawk;
using namespace goshawk::test;

class DatasetTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 20;
    TemporaryFolder m_clips;
    std::unique_ptr<TemporaryFolder> m_folder;
    std::vector<Annotations> m_sources;
    Notes m_notes;

    fs::path write(const std::vector<Annotations>& sources, const WriteOptions& options = {},
                   std::string_view format = "yolo")
    {
        m_notes.clear();
        writeAnnotations(sources, *m_folder / "set", formatNamed(format), options, m_notes);
        return *m_folder / "set";
    }

    static std::vector<std::string> stemsIn(const fs::path& folder)
    {
        std::vector<std::string> stems;
        for (const fs::path& file : fs::directory_iterator(folder))
            stems.push_back(file.stem());
        std::ranges::sort(stems);
        return stems;
    }

private Q_SLOTS:
    void initTestCase()
    {
        // Two of the videos have one name.
        for (int index = 0; const auto& [name, label] :
                            {std::pair{"a/walk.mp4", "dog"}, {"b/walk.mp4", "cat: \"../x\""}, {"run.mp4", "dog"}}) {
            const Scene scene = driftingScene(frames, {40 + 50 * real(index), 60, 48, 40, 20 * real(index)});
            encode(*film(scene), m_clips.write(name, ""));
            Track track = newTrack(1, 0, scene.actors.front().boxAt(0), 0);
            setKeyframe(track, 14, scene.actors.front().boxAt(14));
            setFill(track, 0, Fill::Interpolation);
            track.label = label;
            Annotations& source = m_sources.emplace_back(Annotations{{}, openVideo(m_clips / name)->info()});
            source.project.vocabulary.addLabel(label);
            source.project.put(track);
            ++index;
        }
    }
    void init() { m_folder = std::make_unique<TemporaryFolder>(); }

    void threeProjectsMakeOneDatasetWithItsBoxesOnTheTargets()
    {
        const fs::path set = write(m_sources);
        QCOMPARE(readFile(set / "data.yaml"),
                 "train: images/train\nval: images/val\nnames:\n  0: \"dog\"\n  1: \"cat: \\\"../x\\\"\"\n");
        QCOMPARE(m_notes.back(), "30 images for training and 15 for validation; left out: 15 frames that were never "
                                 "annotated, 0 with a lost or untracked target");
        QCOMPARE(stemsIn(set / "images/val").front(), "run_000000");
        QCOMPARE(stemsIn(set / "labels/train"), stemsIn(set / "images/train"));
        const cv::Mat empty = film({320, 240, 1, 30, {}})->makeReader(1)->read(0).toBgr();
        for (const auto& [stem, classIndex] : {std::pair{std::string("train/walk_000003"), '0'},
                                               {"train/walk-2_000014", '1'},
                                               {"val/run_000009", '0'}}) {
            const fs::path labels = set / "labels" / (stem + ".txt");
            QCOMPARE(readFile(labels).front(), classIndex);
            const Box box = readAnnotations(labels, {}, m_notes).project.track(1)->keys.front().sample.box;
            cv::Mat change;
            cv::absdiff(readImage(set / "images" / (stem + ".jpg")).toBgr(), empty, change);
            cv::transform(change, change, cv::Matx13f(1, 1, 1));
            std::vector<cv::Point> target;
            cv::findNonZero(change > 90, target);
            const auto [left, right] = std::ranges::minmax(target, {}, &cv::Point::x);
            const auto [top, bottom] = std::ranges::minmax(target, {}, &cv::Point::y);
            QCOMPARE_GT(
                overlap(box, {real(left.x), real(top.y), real(right.x - left.x + 1), real(bottom.y - top.y + 1)}),
                0.85);
        }
    }

    void theVideoWithMostPicturesIsKeptForTraining()
    {
        Annotations small = m_sources[0];
        small.project.put(newTrack(1, 0, {40, 60, 48, 40}, 0));
        QCOMPARE(stemsIn(write({small, m_sources[2]}) / "images/val"), std::vector<std::string>{"walk_000000"});
    }

    void turnedBoxesComeBackFromAnOrientedDataset()
    {
        const fs::path set = write(m_sources, {.dataset = {.split = DatasetOptions::Split::ByTime}}, "yolo-obb");
        QCOMPARE(stemsIn(set / "labels/val").at(0), "run_000012");
        CHECK_ERROR("holds 3 videos", readAnnotations(set, {}, m_notes));
        const Project read = readAnnotations(set / "data.yaml", {.video = &m_sources[2].video}, m_notes).project;
        QCOMPARE(read.tracks.size(), 15U);
        for (const auto& entry : read.tracks) {
            const Keyframe& key = entry.second->keys.front();
            QCOMPARE(entry.second->label, "dog");
            CHECK_NEAR(key.sample.box.angleDeg, 40, 0.01);
            CHECK_NEAR(overlap(key.sample.box, m_sources[2].project.track(1)->at(key.frame).value_or(Sample{}).box), 1,
                       1e-3);
        }
    }

    void incompleteFramesAreLeftOutAndCounted()
    {
        Annotations source = m_sources.front();
        Track first = *source.project.track(1);
        markReviewed(first, 10);
        Track second = newTrack(2, 0, {300, 220, 40, 40}, 5);
        second.span(0) = {.samples = std::make_shared<const Samples>(
                              Samples{{{1, 1, 5, 5}, BoxState::Tracked}, {{1, 1, 5, 5}, BoxState::Lost}})};
        markReviewed(second, 2);
        source.project.put(first);
        source.project.put(second);
        const fs::path set =
            write({source}, {.dataset = {.everyNthFrame = 2, .reviewedOnly = true, .validationShare = 0}});
        QCOMPARE(stemsIn(set / "images/train"), words("walk_000000 walk_000004 walk_000006 walk_000008 walk_000010"));
        CHECK_CONTAINS(m_notes.back(),
                       "2 frames that were never annotated, 1 with a lost or untracked target, 2 not reviewed");
        CHECK_CONTAINS(readFile(set / "labels/train/walk_000000.txt"), "\n1 0.96875 0.958333 0.0625 0.083333\n");
        CHECK_ERROR("exists already", write({source}));
    }

    void aCancelledOrFailedExportLeavesNothing()
    {
        CHECK_ERROR("cancelled", write(m_sources, {.progress = [](std::int64_t done, std::int64_t) {
                                           if (done == 20)
                                               throw Error("cancelled");
                                       }}));
        Annotations swapped = m_sources.front();
        swapped.video.path = m_sources.back().video.path;
        CHECK_ERROR("is not the footage", write({swapped}));
        CHECK_ERROR("add --video", write({{m_sources.front().project, {}}}));
        CHECK_ERROR("different videos", write(m_sources, {}, "csv"));
        QVERIFY(m_folder->fileNames().empty());
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, DatasetTest)
#include "dataset_test.moc"
