#include "app/arguments.h"
#include "app/terminal.h"
#include "engine/core/output_file.h"
#include "engine/formats/label_file.h"

namespace goshawk::app {

void runConvert(const ConvertArguments& arguments)
{
    const Format& format =
        asUsage([&]() -> auto& { return formatToWrite(arguments.output.path, arguments.output.format); });
    if (!arguments.inputFormat.empty())
        asUsage([&] { formatNamed(arguments.inputFormat); });
    measurementOf(arguments.output.motion); // a mistake in it is reported before the slower work
    WriteOptions options = arguments.output.options;
    options.origin = arguments.origin;
    std::vector<std::string> read = arguments.inputs;
    read.insert(read.end(), {arguments.video, arguments.labels});
    for (const std::string& input : read)
        if (std::error_code ignored; !std::filesystem::is_directory(input, ignored))
            requireDifferentFiles(arguments.output.path, input);
    requireWritable(arguments.output.path, format, options);

    const std::shared_ptr<const Video> video = arguments.video.empty() ? nullptr : openInterruptibly(arguments.video);
    const std::optional<Vocabulary> vocabulary =
        arguments.labels.empty() ? std::nullopt : std::optional(readLabelFile(arguments.labels));
    const ReadOptions reading{.origin = arguments.origin,
                              .video = video ? &video->info() : nullptr,
                              .vocabulary = vocabulary ? &*vocabulary : nullptr};
    Notes notes;
    std::vector<Annotations> sources;
    for (const std::string& input : arguments.inputs) {
        sources.push_back(readAnnotations(input, reading, notes, arguments.inputFormat));
        requireDifferentFiles(arguments.output.path, sources.back().video.path);
        Measurement& measurement = sources.back().project.measurement;
        measurement = measurementOf(arguments.output.motion, measurement);
        throwIfInterrupted();
    }
    {
        ProgressBar bar;
        options.progress = bar.callback();
        writeAnnotations(std::move(sources), arguments.output.path, format, options, notes);
    }
    tellAll(notes);
}

} // namespace goshawk::app
