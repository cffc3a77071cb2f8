#include "app/arguments.h"
#include "app/facts.h"
#include "engine/analysis/benchmark.h"
#include "engine/core/text.h"
#include "engine/timing/timing_writer.h"

#include <fmt/format.h>

namespace goshawk::app {
namespace {

Facts factsOf(const Scores& scores, int tracks)
{
    return {{"auc", scores.auc()},        {"precision", scores.precision()}, {"norm_precision", scores.normPrecision},
            {"mean_iou", scores.meanIou}, {"frames", scores.frames},         {"tracks", tracks}};
}

Facts factsOf(const Scores& scores, int tracks, const CrowdScores& crowd)
{
    Facts facts = factsOf(scores, tracks);
    facts.update({{"mota", crowd.mota()},
                  {"idf1", crowd.idf1()},
                  {"misses", crowd.misses()},
                  {"false_positives", crowd.falsePositives()},
                  {"id_switches", crowd.idSwitches}});
    return facts;
}

void scoreFiles(const EvalArguments& arguments)
{
    Notes notes;
    const ReadOptions options{.origin = arguments.origin};
    const Project result = readAnnotations(arguments.result, options, notes).project;
    const Project truth = readAnnotations(arguments.truth, options, notes, arguments.truthFormat).project;
    tellAll(notes);
    if (truth.tracks.empty())
        throw Error(arguments.truth, "holds no boxes");
    const Pairing pairing = (arguments.pairing == "id" ? pairById : pairByIdOrOverlap)(result, truth);
    printFacts(factsOf(score(result, truth, pairing), static_cast<int>(truth.tracks.size()), scoreCrowd(result, truth)),
               arguments.json);
}

std::vector<SequenceResult> trackDataset(const EvalArguments& arguments)
{
    BenchmarkOptions options{settingsOf(arguments.tracker), arguments.rotated, arguments.origin, arguments.truthFormat,
                             engineOptionsOf(arguments.tracker)};
    if (!options.format.empty())
        asUsage([&] { formatNamed(options.format); });
    const std::vector<Sequence> sequences = findSequences(arguments.dataset);
    if (sequences.empty())
        throw Error(arguments.dataset, "holds no sequence folders, and no videos");
    for (const Sequence& sequence : sequences)
        for (const std::filesystem::path& input : {sequence.video, sequence.truth})
            requireDifferentFiles(arguments.timings, input);
    std::optional<TimingWriter> timings;
    if (!arguments.timings.empty())
        options.engine.timings = &timings.emplace(arguments.timings);
    const std::jthread warming = warmUpDevice(options.engine.device);
    Notes notes;
    std::optional<ProgressBar> bar(std::in_place);
    std::vector<SequenceResult> results =
        runBenchmark(sequences, options, notes, [&](const FillProgress& progress) { bar->show(progress); });
    bar.reset();
    tellAll(notes);
    if (timings)
        timings->commit();
    return results;
}

std::string tableOf(const Facts& rows, bool hasCrowds)
{
    std::vector<std::string> columns{"frames", "auc", "precision", "norm_precision", "mean_iou"};
    if (hasCrowds)
        columns.insert(columns.end(), {"tracks", "mota", "idf1"});
    size_t width = std::string_view("sequence").size();
    for (const Facts& row : rows)
        width = std::max(width, row["name"].get<std::string>().size());
    std::string text = fmt::format("{:{}}  {:>9}\n", "sequence", width, fmt::join(columns, "  "));
    for (const Facts& row : rows) {
        text += fmt::format("{:{}}", onOneLine(row["name"].get<std::string>()), width);
        for (const std::string& column : columns)
            text += fmt::format("  {:{}.{}f}", row[column].get<double>(), std::max<size_t>(9, column.size()),
                                row[column].is_number_float() ? 3 : 0);
        text += '\n';
    }
    return text;
}

void scoreDataset(const EvalArguments& arguments)
{
    Facts rows = Facts::array();
    Facts failures = Facts::array();
    std::vector<Scores> each;
    int tracks = 0;
    for (const SequenceResult& result : trackDataset(arguments)) {
        if (!result.failure.empty()) {
            tell(fmt::format("{} was left out: {}", result.name, result.failure));
            failures.push_back({{"name", result.name}, {"cause", result.failure}});
            continue;
        }
        rows.push_back({{"name", result.name}});
        rows.back().update(factsOf(result.scores, result.tracks, result.crowd));
        each.push_back(result.scores);
        tracks += result.tracks;
    }
    if (rows.empty())
        throw Error(arguments.dataset, "none of its sequences could be read");
    Facts mean = factsOf(meanOf(each), tracks);
    for (const char* key : {"mota", "idf1"}) {
        double sum = 0;
        for (const Facts& row : rows)
            sum += row[key].get<double>();
        mean[key] = sum / static_cast<double>(rows.size());
    }
    if (arguments.json) {
        mean.update({{"sequences", rows}, {"failed", failures}});
        printFacts(mean, true);
    } else {
        mean["name"] = "mean";
        rows.push_back(mean);
        printResult(tableOf(rows, tracks > std::ssize(each)));
    }
    if (!failures.empty())
        throw Error(arguments.dataset,
                    fmt::format("{} of {} sequences were left out", failures.size(), failures.size() + each.size()));
}

} // namespace

void runEval(const EvalArguments& arguments)
{
    if (arguments.dataset.empty() && arguments.truth.empty())
        throw UsageError("eval needs a result and its truth, or --dataset");
    arguments.dataset.empty() ? scoreFiles(arguments) : scoreDataset(arguments);
}

} // namespace goshawk::app
