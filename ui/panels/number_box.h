#pragma once

#include <QDoubleSpinBox>
#include <QWheelEvent>

namespace goshawk::ui {

/// A spin box for a value whose every change is an edit: it waits for Enter, and ignores a wheel that only passes by.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double least, double most)
    {
        setDecimals(7);
        setRange(least, most);
        setKeyboardTracking(false);
        setFocusPolicy(Qt::StrongFocus);
        setStepType(AdaptiveDecimalStepType);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMinimumWidth(fontMetrics().horizontalAdvance(QStringLiteral("0.0001")) + 30);
    }

    /// Without a signal, and not while the user types.
    void display(double shown)
    {
        const QSignalBlocker quiet(this);
        if (std::abs(shown - value()) > 1e-7 * std::max(1.0, std::abs(shown)))
            setValue(shown);
    }

protected:
    QString textFromValue(double shown) const override
    {
        return locale().toString(shown, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }

    /// Qt would refuse the first letter of the special value's word.
    QValidator::State validate(QString& text, int& place) const override
    {
        if (text.isEmpty() || !specialValueText().startsWith(text))
            return QDoubleSpinBox::validate(text, place);
        return text == specialValueText() ? QValidator::Acceptable : QValidator::Intermediate;
    }

    double valueFromText(const QString& text) const override
    {
        return text == specialValueText() ? minimum() : QDoubleSpinBox::valueFromText(text);
    }

    void wheelEvent(QWheelEvent* event) override { hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore(); }
};

} // namespace goshawk::ui
