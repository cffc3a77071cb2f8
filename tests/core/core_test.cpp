#include "engine/core/output_file.h"
#include "engine/core/worker_pool.h"
#include "tests/support/support.h"

#include <atomic>

using namespace goshawk;
using namespace goshawk::test;

class CoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void boxesTurnClockwiseAboutTheirCentre()
    {
        const Box box{10, 20, 40, 20, 90};
        CHECK_NEAR(box.corners()[0].x, 40, 1e-4);
        CHECK_NEAR(box.corners()[0].y, 10, 1e-4);
        CHECK_NEAR(overlap(box, {20, 10, 20, 40}), 1, 1e-5);
        CHECK_NEAR(overlap({0, 0, 10, 10}, {5, 0, 10, 10}), 1.0 / 3, 1e-9);
        QCOMPARE(overlap({0, 0, 10, 10}, {10, 0, 10, 10}), 0.0);
    }

    void untrackableBoxesSayWhy()
    {
        CHECK_ERROR("is empty", requireTrackable({1, 1, 0, 5}, 100, 50));
        CHECK_ERROR("is empty", requireTrackable({1, 1, 5, -5}, 100, 50));
        CHECK_ERROR("finite", requireTrackable({NAN, 1, 5, 5}, 100, 50));
        CHECK_ERROR("outside the 100x50", requireTrackable({100, 1, 5, 5}, 100, 50));
        CHECK_ERROR("times the size", requireTrackable({0, 0, 1e9, 5}, 100, 50));
        CHECK_ERROR("no error", requireTrackable({99.5, 49.5, 5, 5}, 100, 50));
    }

    void namesSortByTheirNumbers()
    {
        const std::vector<std::string> sorted{
            "1.jpg", "002.jpg", "10.jpg", "a9", "A10", "b", "b1", "b99999999999999999999", "b100000000000000000000"};
        std::vector<std::string> names(sorted.rbegin(), sorted.rend());
        std::ranges::sort(names, naturallyBefore);
        QCOMPARE(names, sorted);
    }

    void numbersAreReadWholeOrNotAtAll()
    {
        QCOMPARE(parseNumber<double>(" +1.5e1 "), 15.0);
        QVERIFY(!parseNumber<double>("1.5x"));
        QVERIFY(!parseNumber<int>("99999999999"));
        QVERIFY(!parseNumber<int>(""));
    }

    void anOutputAppearsWholeOrNotAtAll()
    {
        const TemporaryFolder folder;
        const fs::path path = folder.write("out.csv", "old");
        OutputFile(path).write("abandoned");
        QCOMPARE(readFile(path), "old");
        fs::create_symlink(path, folder / "link");
        OutputFile file(folder / "link");
        file.write("new");
        file.commit();
        QCOMPARE(readFile(path), "new");
        QCOMPARE(folder.fileNames(), words("link out.csv"));
    }

    void unwritableOutputsAreRefusedAtOnce()
    {
        const TemporaryFolder folder;
        CHECK_ERROR("No such file", requireWritable(folder / "missing/out.csv"));
        CHECK_ERROR("Is a directory", requireWritable(folder.path()));
        CHECK_ERROR("another name", requireDifferentFiles(folder / "./a", folder / "a"));
        OutputFile full("/dev/full");
        CHECK_ERROR("No space", full.write("x"); full.commit());
    }

    void thePoolRunsEachIndexOnceWithinItsBudget()
    {
        CpuBudget budget(3);
        WorkerPool pool(budget);
        const CpuBudget::Permit own(budget, CpuBudget::Work::Tracking);
        const CpuBudget::Permit decoder(budget, CpuBudget::Work::Decoding);
        std::vector<int> calls(200);
        std::atomic<int> busy = 0;
        std::atomic<bool> exceeded = false;
        pool.forEach(200, [&](int index, int /*worker*/) {
            if (++busy > 2)
                exceeded = true;
            std::this_thread::sleep_for(std::chrono::microseconds(100));
            ++calls[static_cast<size_t>(index)];
            --busy;
        });
        QCOMPARE(calls, std::vector<int>(200, 1));
        QVERIFY(!exceeded);
        CHECK_ERROR("seven", pool.forEach(9, [](int index, int) {
            if (index == 7)
                throw Error("seven");
        }));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, CoreTest)
#include "core_test.moc"
