#include "ui/panels/measure_panel.h"

#include "ui/model/convert.h"
#include "ui/model/track_commands.h"
#include "ui/panels/button_row.h"
#include "ui/panels/number_box.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace goshawk::ui {

MeasurePanel::MeasurePanel(Workbench& workbench, const QList<QAction*>& commands) : m_document(workbench.document)
{
    setAccessibleName(tr("Measure"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(4, 4, 4, 4);
    form->setVerticalSpacing(3);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (qsizetype first = 0; first < commands.size(); first += 2)
        form->addRow(makeButtonRow(commands.mid(first, 2)));
    addSize(*form);
    addNumbers(*form);
    addFlag(*form, tr("y points up"), tr("A rectangle's axes run along its sides instead"), &Measurement::yPointsUp);
    addFlag(*form, tr("At the bottom of a box"), tr("For things that stand on the calibrated plane"),
            &Measurement::isAtBottom);
    addFlag(*form, tr("Motion columns in the CSV"), tr("Position, speed, acceleration, distance, size and angle"),
            &Measurement::isExported);
    setWidget(page);
    connect(&m_document, &Document::edited, this, &MeasurePanel::refresh);
    connect(&m_document, &Document::opened, this, &MeasurePanel::refresh);
    refresh();
}

void MeasurePanel::addSize(QFormLayout& form)
{
    auto* size = new QLineEdit;
    size->setObjectName(QStringLiteral("size"));
    size->setAccessibleName(tr("Real size"));
    size->setPlaceholderText(tr("in pixels"));
    connect(size, &QLineEdit::editingFinished, this, [=, this] {
        if (size->isModified())
            change(tr("Change Size"), [&](Measurement& changed) {
                changed.calibration = makeCalibration(changed.calibration.points, size->text().toStdString());
            });
    });
    m_showers.emplace_back([=](const Measurement& shown) {
        size->setEnabled(!shown.calibration.points.empty());
        size->setText(shown.calibration.points.empty() ? QString() : toText(shown.calibration.sizeText()));
    });
    form.addRow(tr("Real size"), size);
}

void MeasurePanel::addNumbers(QFormLayout& form)
{
    const auto add = [&](const char* id, const QString& title, const QString& help, double most,
                         double Measurement::* number) {
        auto* box = new NumberBox(0, most);
        box->setObjectName(QLatin1String(id));
        box->setAccessibleName(title);
        box->setToolTip(help);
        connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) {
            change(tr("Change %1").arg(title), [&](Measurement& changed) { changed.*number = value; });
        });
        m_showers.emplace_back([=](const Measurement& shown) { box->display(shown.*number); });
        form.addRow(title, box);
        return box;
    };
    NumberBox* rate = add("rate", tr("Frames/s"), tr("The real rate of slow motion or of an image folder"),
                          Measurement::mostFramesPerSecond, &Measurement::framesPerSecond);
    rate->setSpecialValueText(tr("as recorded"));
    rate->setStepType(QAbstractSpinBox::DefaultStepType);
    NumberBox* smoothing =
        add("smoothing", tr("Smoothing"),
            tr("Each value comes from a parabola through this stretch of time, and at least three frames"),
            Measurement::longestSmoothingSeconds, &Measurement::smoothingSeconds);
    smoothing->setSuffix(tr(" s"));
    smoothing->setStepType(QAbstractSpinBox::DefaultStepType);
    smoothing->setSingleStep(0.1);
}

void MeasurePanel::addFlag(QFormLayout& form, const QString& text, const QString& help, bool Measurement::* flag)
{
    auto* box = new QCheckBox(text);
    box->setToolTip(help);
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool isOn) { change(text, [&](Measurement& changed) { changed.*flag = isOn; }); });
    m_showers.emplace_back([=](const Measurement& shown) { box->setChecked(shown.*flag); });
    form.addRow(box);
}

void MeasurePanel::change(const QString& name, const std::function<void(Measurement&)>& edit)
{
    changeMeasurement(m_document, name, edit);
    refresh();
}

void MeasurePanel::refresh()
{
    widget()->setEnabled(m_document.video() != nullptr);
    for (const auto& show : m_showers)
        show(m_document.project().measurement);
}

} // namespace goshawk::ui
