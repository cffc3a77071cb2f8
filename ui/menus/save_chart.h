#pragma once

#include "ui/dialogs/dialogs.h"
#include "ui/menus/menus.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

/// Asks where, and has the panel save its plots there.
template <class Panel>
void saveChartOf(const MenuContext& context, const QString& suffix)
{
    auto& panel = context.reveal<Panel>();
    const std::filesystem::path path = context.files.chooser.askWhereBeside(
        Exporter::tr("Save the Plots"), suffix, {Exporter::tr("Picture (*.png)"), Exporter::tr("PDF (*.pdf)")});
    if (path.empty())
        return;
    attempt(&context.window, [&] {
        context.files.exporter.requireHarmless(path);
        panel.saveAs(path);
        Q_EMIT context.document.message(Exporter::tr("Saved %1").arg(pathText(path)));
    });
}

} // namespace goshawk::ui
