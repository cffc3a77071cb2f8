#include "ui/dialogs/preferences_dialog.h"

#include "ui/model/convert.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace goshawk::ui {

PreferencesDialog::PreferencesDialog(const Preferences& preferences, const Actions& actions, QWidget* parent)
    : QDialog(parent), m_device(new QComboBox), m_gpuNumber(new QSpinBox), m_cacheMegabytes(new QSpinBox),
      m_theme(new QComboBox), m_shortcuts(new ShortcutEditor(actions))
{
    setWindowTitle(tr("Preferences"));
    m_device->setObjectName(QStringLiteral("device"));
    m_device->addItem(tr("The first GPU if it works, else the CPU"), QStringLiteral("auto"));
    m_device->addItem(tr("The CPU"), QStringLiteral("cpu"));
    m_device->addItem(tr("The GPU with this number"), QStringLiteral("cuda"));
    m_cacheMegabytes->setObjectName(QStringLiteral("cache"));
    m_cacheMegabytes->setRange(0, Preferences::mostCacheMegabytes);
    m_cacheMegabytes->setSingleStep(256);
    m_cacheMegabytes->setSuffix(tr(" MB"));
    m_cacheMegabytes->setSpecialValueText(tr("A share of the free memory"));
    m_theme->setObjectName(QStringLiteral("theme"));
    m_theme->addItems({tr("As the desktop"), tr("Light"), tr("Dark")});
    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);

    auto* form = new QFormLayout;
    form->addRow(tr("&Track on"), m_device);
    form->addRow(tr("&GPU number"), m_gpuNumber);
    form->addRow(tr("&Frame cache"), m_cacheMegabytes);
    form->addRow(tr("Co&lours"), m_theme);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_shortcuts, 1);
    layout->addWidget(buttons);
    resize(620, 600);

    const auto followDevice = [this] { m_gpuNumber->setEnabled(m_device->currentData() == QStringLiteral("cuda")); };
    connect(m_device, &QComboBox::currentIndexChanged, this, followDevice);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
        fill({});
        m_shortcuts->restoreDefaults();
    });
    fill(preferences);
    followDevice();
}

void PreferencesDialog::fill(const Preferences& preferences)
{
    const QString device = toText(preferences.device);
    m_device->setCurrentIndex(m_device->findData(device.section(u':', 0, 0)));
    m_gpuNumber->setValue(device.section(u':', 1).toInt());
    m_cacheMegabytes->setValue(preferences.cacheMegabytes);
    m_theme->setCurrentIndex(static_cast<int>(preferences.theme));
}

Preferences PreferencesDialog::preferences() const
{
    const QString number = m_gpuNumber->isEnabled() ? u':' + QString::number(m_gpuNumber->value()) : QString();
    return {(m_device->currentData().toString() + number).toStdString(), m_cacheMegabytes->value(),
            static_cast<Theme>(m_theme->currentIndex()), m_shortcuts->changedKeys()};
}

} // namespace goshawk::ui
