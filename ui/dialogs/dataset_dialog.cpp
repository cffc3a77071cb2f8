#include "ui/dialogs/dataset_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>

namespace goshawk::ui {
namespace {

struct Dataset {
    Q_DECLARE_TR_FUNCTIONS(Dataset)
};

} // namespace

std::optional<DatasetOptions> askDatasetOptions(QWidget* parent)
{
    QDialog dialog(parent);
    dialog.setObjectName(QStringLiteral("dataset"));
    dialog.setWindowTitle(Dataset::tr("Dataset"));
    auto* every = new QSpinBox;
    every->setRange(1, mostFrames);
    auto* reviewed = new QCheckBox(Dataset::tr("Only frames in which every box is &reviewed"));
    auto* share = new QSpinBox;
    share->setRange(0, 90);
    share->setSuffix(QStringLiteral(" %"));
    share->setValue(qRound(100 * DatasetOptions{}.validationShare));
    auto* split = new QComboBox;
    split->addItems({Dataset::tr("By video if there are several, else by time"), Dataset::tr("By video: the last ones"),
                     Dataset::tr("By time: the end of each video")});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->addRow(Dataset::tr("Take every &n-th frame"), every);
    form->addRow(reviewed);
    form->addRow(Dataset::tr("For &validation"), share);
    form->addRow(Dataset::tr("&Split"), split);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return DatasetOptions{every->value(), reviewed->isChecked(), share->value() / 100.0,
                          static_cast<DatasetOptions::Split>(split->currentIndex())};
}

} // namespace goshawk::ui
