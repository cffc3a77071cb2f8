#include "ui/model/curve_store.h"

#include "engine/analysis/scores.h"
#include "ui/model/convert.h"

namespace goshawk::ui {
namespace {

/// The first of Quantity::all(); the rest are those of the motion.
enum Plain { Scale, Aspect, Confidence, Overlap, plainCount };

constexpr std::array<const char*, plainCount> plainTitles{
    QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "scale (× first box)"),
    QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "aspect ratio (w/h)"),
    QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "confidence"),
    QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "IoU with the reference")};

/// The engine names these; here the translators find them.
[[maybe_unused]] constexpr std::array motionTitles{QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "position x"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "position y"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "velocity x"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "velocity y"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "speed"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "acceleration x"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "acceleration y"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "acceleration"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "distance"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "width"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "height"),
                                                   QT_TRANSLATE_NOOP("goshawk::ui::CurveStore", "angle")};

void addOverlaps(const FrameSamples& samples, const Track& reference, Curve& curve)
{
    auto found = samples.begin();
    reference.forEachSample(0, INT_MAX, [&](int frame, const Sample& known) {
        found = std::find_if(found, samples.end(), [=](const auto& entry) { return entry.first >= frame; });
        const bool isThere = found != samples.end() && found->first == frame;
        if (known.isVisible())
            curve.add(frame, overlapWith(isThere ? std::optional(found->second) : std::nullopt, known.box));
    });
}

CurveStore::Curves curvesOf(const FrameSamples& samples, const Box& first, const TrackPtr& reference,
                            const CurveStore::Recipe& recipe)
{
    CurveStore::Curves curves;
    const auto curveOf = [&](Plain plain) {
        const Quantity* quantity = &Quantity::all()[plain];
        return recipe.quantities.contains(quantity) ? &curves.ofQuantity[quantity] : nullptr;
    };
    const std::array<Curve*, 3> ofBox{curveOf(Scale), curveOf(Aspect), curveOf(Confidence)};
    for (const auto& [frame, sample] : samples) {
        if (!sample.hasBox())
            continue;
        const Box& box = sample.box;
        const std::array values{std::sqrt(box.w * box.h / (first.w * first.h)), box.w / box.h, sample.confidence};
        for (size_t index = 0; index < ofBox.size(); ++index)
            if (ofBox[index])
                ofBox[index]->add(frame, values[index]);
        if (sample.state == BoxState::Lost)
            curves.lost.add(frame, 1);
        ++curves.frames;
    }
    if (Curve* overlaps = curveOf(Overlap); overlaps && reference)
        addOverlaps(samples, *reference, *overlaps);
    std::vector<Motion> motions;
    for (const Quantity* quantity : recipe.quantities) {
        if (quantity->motion && motions.empty())
            motions = motionOf(samples, recipe.measurement, recipe.video->info().timesSeconds);
        for (Curve& curve = curves.ofQuantity[quantity];
             const Motion& motion : quantity->motion ? std::span(motions) : std::span<Motion>())
            curve.add(motion.frame, motion.*quantity->motion->value);
    }
    return curves;
}

} // namespace

std::span<const Quantity> Quantity::all()
{
    static const std::vector<Quantity> table = [] {
        std::vector<Quantity> made{{"scale", 0.2}, {"aspect", 0.2}, {"confidence", 1, true}, {"iou", 1, true}};
        for (const MotionQuantity& motion : motionQuantities())
            made.push_back(
                {motion.name, motion.dimension == MotionQuantity::Dimension::Angle ? 10.0 : 0.0, false, &motion});
        return made;
    }();
    return table;
}

QString Quantity::title(std::string_view lengthUnit) const
{
    if (!motion)
        return CurveStore::tr(plainTitles.at(static_cast<size_t>(this - all().data())));
    return QStringLiteral("%1 (%2)").arg(CurveStore::tr(motion->name), toText(motion->unitText(lengthUnit)));
}

void CurveStore::want(const Recipe& recipe, std::map<Key, Source> sources)
{
    m_wanted = std::move(sources);
    // Curves in another unit would be wrong beside the new axes, where those of an earlier edit are only late.
    if (std::exchange(m_recipe, recipe) != recipe)
        m_entries.clear();
    std::erase_if(m_entries, [&](const auto& entry) { return !m_wanted.contains(entry.first); });
    if (!m_background.isBusy())
        workOnNext();
}

const CurveStore::Curves* CurveStore::of(Key key) const
{
    const auto found = m_entries.find(key);
    return found == m_entries.end() ? nullptr : found->second.curves.get();
}

void CurveStore::workOnNext()
{
    const auto isOutdated = [&](const auto& wanted) {
        const auto held = m_entries.find(wanted.first);
        return held == m_entries.end() || held->second.source != wanted.second;
    };
    // In turn, so that a track that keeps changing does not hold up the others.
    auto next = std::find_if(m_wanted.upper_bound(m_lastKey), m_wanted.end(), isOutdated);
    next = next != m_wanted.end() ? next : std::ranges::find_if(m_wanted, isOutdated);
    if (next == m_wanted.end())
        return;
    m_lastKey = next->first;
    const Source& source = next->second;
    m_background.run(
        [samples = std::make_shared<FrameSamples>(samplesOf(*source.track)),
         first = source.track->keys.front().sample.box, reference = source.reference,
         recipe = m_recipe] { return std::make_shared<const Curves>(curvesOf(*samples, first, reference, recipe)); },
        [this, key = m_lastKey, source, recipe = m_recipe](const std::shared_ptr<const Curves>& curves) {
            if (recipe == m_recipe && m_wanted.contains(key))
                m_entries[key] = {source, curves};
            workOnNext();
            Q_EMIT changed();
        });
}

} // namespace goshawk::ui
