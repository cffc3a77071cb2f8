#include "ui/dialogs/key_help.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace goshawk::ui {
namespace {

struct KeyHelp {
    Q_DECLARE_TR_FUNCTIONS(KeyHelp)
};

void addMouse(QTreeWidgetItem* group)
{
    const std::array<QStringList, 9> rows{{
        {KeyHelp::tr("Draw a new target"), KeyHelp::tr("Drag on the picture")},
        {KeyHelp::tr("Move, resize or turn a box"), KeyHelp::tr("Drag it, a side or a handle")},
        {KeyHelp::tr("Redraw the selected target's box"), KeyHelp::tr("Shift+drag")},
        {KeyHelp::tr("Zoom"), KeyHelp::tr("Wheel")},
        {KeyHelp::tr("Pan"), KeyHelp::tr("Right or middle drag")},
        {KeyHelp::tr("Zoom the timeline"), KeyHelp::tr("Ctrl+wheel")},
        {KeyHelp::tr("Scroll the timeline"), KeyHelp::tr("Shift+wheel")},
        {KeyHelp::tr("Zoom or pan the plots"), KeyHelp::tr("Wheel or drag")},
        {KeyHelp::tr("Go to a frame in the plots"), KeyHelp::tr("Click")},
    }};
    for (const QStringList& row : rows)
        group->addChild(new QTreeWidgetItem(row));
}

} // namespace

void showKeyHelp(QWidget* parent, const Actions& actions)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(KeyHelp::tr("Mouse and Keys"));
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(dialog->windowTitle());
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    addMouse(new QTreeWidgetItem(tree, {KeyHelp::tr("Mouse")}));
    auto* keys = new QTreeWidgetItem(tree, {KeyHelp::tr("Keys")});
    for (const auto& [action, title] : actions.listed())
        if (!action->shortcuts().empty())
            keys->addChild(new QTreeWidgetItem({title, keysText(action->shortcuts())}));
    tree->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(tree);
    layout->addWidget(buttons);
    dialog->resize(660, 640);
    dialog->show();
}

} // namespace goshawk::ui
