#include "app/commands.h"
#include "app/facts.h"
#include "engine/analysis/scores.h"
#include "engine/formats/format.h"

namespace goshawk::app {

void runEval(const EvalArguments& arguments)
{
    Notes notes;
    const ReadOptions options{.origin = arguments.origin};
    const Project result = readAnnotations(arguments.result, options, notes).project;
    const Project truth = readAnnotations(arguments.truth, options, notes, arguments.truthFormat).project;
    tellAll(notes);
    if (truth.tracks.empty())
        throw Error(arguments.truth, "holds no boxes");
    const Scores scores = score(result, truth);
    printFacts({{"auc", scores.auc},
                {"precision", scores.precision},
                {"norm_precision", scores.normPrecision},
                {"mean_iou", scores.meanIou},
                {"frames", scores.frames},
                {"tracks", truth.tracks.size()}},
               arguments.json);
}

} // namespace goshawk::app
