// Each stage's output, caught as it runs, against its twin given the same input.

#include "tests/support/support.h"
#include "tests/tracking/recording.h"
#include "tests/tracking/twins.h"

using namespace goshawk;
using namespace goshawk::test;
using twin::Plane;
using twin::Planes;
using twin::relativeError;

namespace {

/// Float rounding over a few hundred operations.
constexpr double rounding = 2e-4;
/// A pixel on the edge between two bins may fall into either.
constexpr double binning = 0.02;

Planes slice(const Planes& planes, int index, int count)
{
    return {itemOf(planes.data(), index, count), itemOf(planes.data(), index + 1, count)};
}

/// RGB from BT.601 in limited range, sampled at the first level where samples are at most 1.5 px apart.
Planes sampleRgb(Recording& run, int frame, cv::RotatedRect window, int side, Plane* grey = nullptr)
{
    const auto halved = [](const cv::RotatedRect& rect) {
        return cv::RotatedRect(rect.center / 2, rect.size / 2.0F, rect.angle);
    };
    int level = 0;
    for (; std::sqrt(window.size.area()) > 1.5F * real(side); ++level)
        window = halved(window);
    const Planes yuv = run.level(frame, level);
    const Plane y((twin::sample(yuv[0], window, side) - 16) / 219);
    const Plane u((twin::sample(yuv[1], halved(window), side) - 128) / 224);
    const Plane v((twin::sample(yuv[2], halved(window), side) - 128) / 224);
    if (grey)
        *grey = y;
    Planes rgb{Plane(y + 1.402 * v), Plane(y - 0.344136 * u - 0.714136 * v), Plane(y + 1.772 * u)};
    for (Plane& plane : rgb)
        plane = cv::min(cv::max(plane, 0), 1);
    return rgb;
}

void appendColourNames(Planes& features, const Planes& rgb)
{
    const int side = rgb.front().rows;
    for (int name = 0; name < colourNameChannels; ++name)
        features.emplace_back(side, side);
    for (int cell = 0; cell < side * side; ++cell)
        for (size_t plane = features.size() - colourNameChannels;
             const double value : twin::colourNames({rgb[0](cell), rgb[1](cell), rgb[2](cell)}))
            features[plane++](cell) = value;
}

Planes times(const Planes& planes, const Plane& weights)
{
    Planes products;
    for (const Plane& plane : planes)
        products.emplace_back(plane.mul(weights));
    return products;
}

int histogramBin(const Planes& rgb, int y, int x)
{
    int bin = 0;
    for (const int plane : {2, 1, 0})
        bin = 16 * bin + std::min(15, static_cast<int>(16 * rgb[static_cast<size_t>(plane)](y, x)));
    return bin;
}

Plane boxCoverage(int side, cv::Size2d cells)
{
    const cv::Rect2d box((side - cells.width) / 2, (side - cells.height) / 2, cells.width, cells.height);
    return twin::tabulate(side, [&](int y, int x) { return (box & cv::Rect2d(x, y, 1, 1)).area(); });
}

Settings changed(const std::string& presetName, const std::string& lines)
{
    Settings settings = preset(presetName);
    assignLines(settings, lines);
    return settings;
}

} // namespace

class StagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLevelHalvesTheOneBefore()
    {
        Recording run(changed("kcf", "window=32\nscales=1\nangles=1"), {60, 70, 48, 40});
        for (int level = 1; level < FrameView::levels; ++level)
            for (size_t plane = 0; plane < 3; ++plane)
                QCOMPARE(relativeError({run.level(0, level)[plane]}, {twin::halve(run.level(0, level - 1)[plane])}),
                         0.0);
    }

    void kernelisedFilter_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QRectF>("place");
        QTest::addColumn<float>("angleDeg");
        QTest::newRow("default") << "" << QRectF(130, 100, 48, 40) << 0.0F;
        QTest::newRow("linear, turned, small window")
            << "kernel=linear\nwindow=56" << QRectF(130.3, 100.6, 30, 44) << 25.0F;
        QTest::newRow("linear") << "kernel=linear" << QRectF(130, 100, 48, 40) << 0.0F;
        QTest::newRow("the larger fused size") << "window=192\nscales=1" << QRectF(130, 100, 48, 40) << 0.0F;
        QTest::newRow("large, over the edge") << "window=72\nscales=3" << QRectF(-20, 120, 150, 130) << 0.0F;
    }
    void kernelisedFilter()
    {
        QFETCH(const QString, lines);
        QFETCH(const QRectF, place);
        QFETCH(const float, angleDeg);
        const Settings settings = changed("kcf", lines.toStdString());
        const cv::Rect2f rect(cv::Rect2d(place.x(), place.y(), place.width(), place.height()));
        const Box box{rect.x, rect.y, rect.width, rect.height, angleDeg};
        Recording run(settings, box);
        const int side = settings.windowPx / 4;
        const double sigma = settings.kernel == KernelKind::Linear ? 0 : settings.kernelSigma;

        const Planes known = slice(run.started.at("train.features").features, 0, 44);
        CHECK_NEAR(relativeError(run.started.at("model").filter, known), 0, rounding);
        const twin::Spectrum self = twin::transform(twin::kernel(known, known, sigma));
        const twin::Spectrum label = twin::transform(twin::gaussianLabel(side, 0.1 * side / 2.5));

        for (const int hypothesis : {0, settings.scales * settings.angles / 2, settings.scales * settings.angles - 1}) {
            const float scale = std::pow(1.03F, real(hypothesis % settings.scales - settings.scales / 2));
            const cv::RotatedRect window({box.centre().x, box.centre().y}, rect.size() * (2.5F * scale),
                                         angleDeg + 10 * real(hypothesis / settings.scales - 1));
            const Planes pixels = slice(run.stepped.at("search.sample").pixels, hypothesis, 1);
            const Planes colours = slice(run.stepped.at("search.sample").cellColours, hypothesis, 3);
            Plane grey;
            sampleRgb(run, 1, window, 4 * side, &grey);
            CHECK_NEAR(relativeError(pixels, {grey}), 0, rounding);
            CHECK_NEAR(relativeError(colours, sampleRgb(run, 1, window, side)), 0, rounding);

            Planes features = twin::fhog(pixels);
            for (const Plane& colour : colours)
                features.emplace_back(colour - 0.5);
            appendColourNames(features, colours);
            const Planes seen = slice(run.stepped.at("search.features").features, hypothesis, 44);
            for (int channel = 0; channel < 44; ++channel)
                CHECK_NEAR(
                    cv::norm(slice(seen, channel, 1)[0], times(slice(features, channel, 1), twin::hann(side))[0]) /
                        side,
                    0, 0.002);

            const Plane kernel = twin::kernel(seen, known, sigma);
            if (sigma > 0)
                CHECK_NEAR(relativeError(slice(run.stepped.at("response").kernels, hypothesis, 1), {kernel}), 0,
                           rounding);
            twin::Spectrum spectrum = twin::transform(kernel);
            for (int f = 0; f < side * side; ++f)
                spectrum(f) *= label(f) / (self(f) + 1e-4);
            const Plane response = twin::inverse(spectrum);
            // The kernel's high frequencies are tiny, and are divided by.
            CHECK_NEAR(relativeError(slice(run.stepped.at("response.peak").responses, hypothesis, 1), {response}), 0,
                       10 * rounding);

            cv::Point top;
            double height = 0;
            cv::minMaxLoc(response, nullptr, &height, nullptr, &top);
            cv::Mat_<double> terms;
            cv::Mat_<double> values;
            for (int near = 0; near < 9; ++near) {
                const cv::Point2d at = cv::Point(near % 3 - 1, near / 3 - 1);
                terms.push_back(cv::Mat(cv::Matx16d(at.x * at.x, at.x * at.y, at.y * at.y, at.x, at.y, 1)));
                values.push_back(response((top.y + near / 3 - 1 + side) % side, (top.x + near % 3 - 1 + side) % side));
            }
            const cv::Mat_<double> fit(terms.inv(cv::DECOMP_SVD) * values);
            const cv::Vec2d offset =
                cv::Matx22d(2 * fit(0), fit(1), fit(1), 2 * fit(2)).solve(cv::Vec2d(-fit(3), -fit(4)), cv::DECOMP_LU);
            const Peak peak = run.stepped.at("response.peak").peaks[static_cast<size_t>(hypothesis)];
            CHECK_NEAR(peak.height, height, 1e-3);
            CHECK_NEAR(std::remainder(peak.shiftCells.x - top.x - offset[0], side), 0, 0.01);
            CHECK_NEAR(std::remainder(peak.shiftCells.y - top.y - offset[1], side), 0, 0.01);
        }

        Planes blended;
        for (size_t channel = 0; channel < known.size(); ++channel)
            blended.emplace_back(0.98 * known[channel] + 0.02 * run.stepped.at("train.features").features[channel]);
        CHECK_NEAR(relativeError(run.stepped.at("model").filter, blended), 0, rounding);
    }

    void maskedFeatures()
    {
        const Settings settings = preset("accurate");
        const Box box{130, 100, 48, 40};
        Recording run(settings, box);
        const int side = settings.windowPx / 4;
        const Planes pixels = run.started.at("start.sample").pixels;
        const float windowPx = 5 * std::sqrt(box.w * box.h);
        CHECK_NEAR(relativeError(pixels, sampleRgb(run, 0, {{box.centre().x, box.centre().y}, {windowPx, windowPx}, 0},
                                                   4 * side)),
                   0, rounding);

        const cv::Size2d target = cv::Size2d(box.w, box.h) * (4.0 * side / windowPx);
        const double padding = (target.width + target.height) / 2;
        std::array<cv::Mat_<double>, 2> counts{cv::Mat_<double>(histogramBins, 1, 0.0),
                                               cv::Mat_<double>(histogramBins, 1, 0.0)};
        for (int y = 0; y < 4 * side; ++y) {
            for (int x = 0; x < 4 * side; ++x) {
                const double beyond = std::max(std::abs(2 * x + 1 - 4 * side) - target.width,
                                               std::abs(2 * y + 1 - 4 * side) - target.height);
                counts[0](histogramBin(pixels, y, x)) += beyond <= -0.2 * padding ? 1 : 0;
                counts[1](histogramBin(pixels, y, x)) += beyond > 0 && beyond <= padding ? 1 : 0;
            }
        }
        const Plane inner(counts[0] / cv::sum(counts[0])[0]);
        const Plane scores(inner / (inner + counts[1] / cv::sum(counts[1])[0] + 1e-6));
        CHECK_NEAR(relativeError({Plane(cv::Mat(run.started.at("model.colours").colours)
                                            .rowRange(2 * histogramBins, 3 * histogramBins))},
                                 {scores}),
                   0, rounding);

        const Planes colours = run.started.at("start.sample").cellColours;
        Planes features = twin::fhog(pixels);
        features.emplace_back(0.299 * colours[0] + 0.587 * colours[1] + 0.114 * colours[2] - 0.5);
        appendColourNames(features, colours);
        features.push_back(twin::tabulate(side, [&](int y, int x) {
            double sum = 0;
            for (const cv::Point tap : {cv::Point(1, 0), cv::Point(3, 1), cv::Point(0, 2), cv::Point(2, 3)})
                sum += scores(histogramBin(pixels, 4 * y + tap.y, 4 * x + tap.x));
            return sum / 4 - 0.5;
        }));
        const Planes raw = run.started.at("projection.features").features;
        CHECK_NEAR(relativeError(raw, features), 0, binning);

        Plane rows;
        for (const Plane& plane : raw)
            rows.push_back(plane.reshape(1, 1));
        const Plane basis(cv::Mat(run.started.at("projection.basis").basis)
                              .reshape(1, maskedChannels)
                              .colRange(0, settings.channels)
                              .t());
        CHECK_NEAR(relativeError({Plane(basis * basis.t())}, {Plane::eye(settings.channels, settings.channels)}), 0,
                   10 * rounding);
        Plane eigenvalues;
        cv::eigen(Plane(rows * rows.t()), eigenvalues);
        const Plane projected(basis * rows);
        CHECK_NEAR(projected.dot(projected) / cv::sum(eigenvalues.rowRange(0, settings.channels))[0], 1, 1e-3);

        Plane taper;
        cv::sqrt(twin::hann(side), taper);
        Planes expected;
        for (int channel = 0; channel < settings.channels; ++channel)
            expected.emplace_back(projected.row(channel).reshape(1, side).mul(taper));
        expected.emplace_back(raw.back() + 0.5);
        CHECK_NEAR(relativeError(run.started.at("start.features").features, expected), 0, rounding);
    }

    void maskedFilter_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("lines");
        QTest::newRow("accurate") << "accurate" << "";
        QTest::newRow("fast") << "fast" << "";
        QTest::newRow("an odd number of channels") << "fast" << "channels=13";
        QTest::newRow("sizes for the library") << "fast" << "window=160\nprobe_size=40";
    }
    void maskedFilter()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, lines);
        const Settings settings = changed(name.toStdString(), lines.toStdString());
        const Box box{130, 100, 48, 40};
        Recording run(settings, box);
        const int side = settings.windowPx / 4;
        const cv::Size2d target = cv::Size2d(box.w, box.h) * (side / 5.0 / std::sqrt(box.w * box.h));
        const Plane label = twin::gaussianLabel(side, settings.labelWidth * side / 5);
        const Plane mask = boxCoverage(side, target * double{settings.maskFactor});

        const twin::Spectra first =
            twin::trainMasked(twin::transform(slice(run.started.at("start.features").features, 0, settings.channels)),
                              {}, label, mask, 0);
        CHECK_NEAR(relativeError(run.started.at("model.solve").filter, twin::inverse(first)), 0, 10 * rounding);

        // On the first step the colour map has no say yet, since there is no usual peak to scale it by.
        twin::Spectra seen = twin::transform(slice(run.stepped.at("search.features").features, 0, settings.channels));
        const twin::Spectrum response = twin::correlate(first, seen);
        CHECK_NEAR(relativeError(run.stepped.at("search.peak").responses, {twin::inverse(response)}), 0, 10 * rounding);
        const Peak peak = run.stepped.at("search.peak").peaks.front();
        const cv::Point2d shift(peak.shiftCells.x, peak.shiftCells.y);
        CHECK_NEAR(peak.filterHeight, twin::valueAt(response, shift), 0.005);
        for (const cv::Point2d step :
             {cv::Point2d(0.1, 0), cv::Point2d(-0.1, 0), cv::Point2d(0, 0.1), cv::Point2d(0, -0.1)})
            QCOMPARE_LT(twin::valueAt(response, shift + step), twin::valueAt(response, shift));

        const auto recentring = [&](int f, double by) {
            const twin::Number factor = std::polar(1.0, 2 * double{pi} * signedOffset(f, side) * by / side);
            return 2 * f == side ? factor.real() : factor;
        };
        for (twin::Spectrum& spectrum : seen)
            for (int f = 0; f < side * side; ++f)
                spectrum(f) *= recentring(f % side, shift.x) * recentring(f / side, shift.y);
        const twin::Spectra second = twin::trainMasked(seen, first, label, mask, settings.temporalWeight);
        // The two ways to recentre differ at the highest frequency only.
        CHECK_NEAR(relativeError(run.stepped.at("model.solve").filter, twin::inverse(second)), 0, 0.01);

        for (const int axis : {ScaleAxis, AngleAxis}) {
            const ProbeRange range = run.context().probeRanges[static_cast<size_t>(axis)];
            std::array<std::vector<Planes>, 2> patches;
            for (int probe = range.first; probe < range.first + range.count; ++probe) {
                patches[0].push_back(slice(run.started.at("shape.features").probeFeatures, probe, hogChannels));
                patches[1].push_back(slice(run.stepped.at("shape.features").probeFeatures, probe, hogChannels));
            }
            CHECK_NEAR(run.stepped.at("shape.update").lane.probeShifts[static_cast<size_t>(axis)],
                       settings.probeGain * twin::probeShift(patches[1], patches[0]), 0.003);
        }
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, StagesTest)
#include "stages_test.moc"
