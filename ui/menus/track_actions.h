#pragma once

#include "ui/menus/menus.h"

namespace goshawk::ui {

/// An action that changes the selected track at the frame on show.
inline void addEdit(QMenu* menu, const MenuContext& context, const Actions::Spec& spec,
                    const std::function<void(Track&, int frame)>& edit)
{
    context.actions.add(menu, spec, [&context, edit, name = plainText(spec.text)] {
        context.document.editSelected(name, [&](Track& track) { edit(track, context.workbench.player.frame()); });
    });
}

/// The same for one that is on or off there.
inline void addFlag(QMenu* menu, const MenuContext& context, const Actions::Spec& spec,
                    const std::function<bool(const Track&, int)>& isOn,
                    const std::function<void(Track&, int, bool)>& set)
{
    context.actions.addToggle(
        menu, spec, [&context, isOn] { return isOn(*context.document.selected(), context.workbench.player.frame()); },
        [&context, set, name = plainText(spec.text)](bool on) {
            context.document.editSelected(name,
                                          [&](Track& track) { set(track, context.workbench.player.frame(), on); });
        });
}

} // namespace goshawk::ui
