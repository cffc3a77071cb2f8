#include "ui/window/key_help.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace goshawk::ui {
namespace {

struct KeyHelp {
    Q_DECLARE_TR_FUNCTIONS(KeyHelp)
};

void addKeysOf(const QMenu& menu, const QString& prefix, QTreeWidgetItem* group)
{
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys << key.toString(QKeySequence::NativeText);
        if (const QMenu* inner = action->menu())
            addKeysOf(*inner, action->text().remove(u'&') + QStringLiteral(": "), group);
        else if (!keys.empty())
            group->addChild(
                new QTreeWidgetItem({prefix + action->text().remove(u'&'), keys.join(KeyHelp::tr(" or "))}));
    }
}

void addMouse(QTreeWidgetItem* group)
{
    const std::array<QStringList, 7> rows{{
        {KeyHelp::tr("Draw a new target"), KeyHelp::tr("Drag on the picture")},
        {KeyHelp::tr("Move, resize or turn a box"), KeyHelp::tr("Drag it, a side or a handle")},
        {KeyHelp::tr("Redraw the selected target's box"), KeyHelp::tr("Shift+drag")},
        {KeyHelp::tr("Zoom"), KeyHelp::tr("Wheel")},
        {KeyHelp::tr("Pan"), KeyHelp::tr("Right or middle drag")},
        {KeyHelp::tr("Zoom the timeline"), KeyHelp::tr("Ctrl+wheel")},
        {KeyHelp::tr("Scroll the timeline"), KeyHelp::tr("Shift+wheel")},
    }};
    for (const QStringList& row : rows)
        group->addChild(new QTreeWidgetItem(row));
}

} // namespace

void showKeyHelp(QMenuBar& menus)
{
    auto* dialog = new QDialog(menus.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(KeyHelp::tr("Mouse and Keys"));
    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    addMouse(new QTreeWidgetItem(tree, {KeyHelp::tr("Mouse")}));
    for (const QAction* title : menus.actions())
        addKeysOf(*title->menu(), {}, new QTreeWidgetItem(tree, {title->iconText()}));
    tree->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(tree);
    layout->addWidget(buttons);
    dialog->resize(560, 640);
    dialog->show();
}

} // namespace goshawk::ui
