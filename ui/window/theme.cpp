#include "ui/window/theme.h"

#include <QApplication>
#include <QPalette>

namespace goshawk::ui {

void applyTheme(Theme theme)
{
    QPalette palette;
    if (theme != Theme::Desktop) {
        const bool isDark = theme == Theme::Dark;
        palette = QPalette(isDark ? QColor(72, 74, 79) : QColor(239, 239, 239),
                           isDark ? QColor(58, 60, 64) : QColor(239, 239, 239));
        const QColor text = isDark ? QColor(230, 231, 233) : QColor(Qt::black);
        for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
            palette.setColor(role, text);
            palette.setColor(QPalette::Disabled, role, Qt::darkGray);
        }
        palette.setColor(QPalette::Base, isDark ? QColor(28, 29, 32) : QColor(Qt::white));
        palette.setColor(QPalette::AlternateBase, isDark ? QColor(40, 42, 46) : QColor(247, 247, 247));
        palette.setColor(QPalette::PlaceholderText, isDark ? QColor(165, 167, 171) : QColor(100, 100, 100));
        palette.setColor(QPalette::Mid, isDark ? QColor(110, 113, 118) : QColor(170, 170, 170));
        palette.setColor(QPalette::Highlight, QColor(48, 130, 198));
        palette.setColor(QPalette::HighlightedText, Qt::white);
    } else {
        palette.setResolveMask(0); // nothing of our own
    }
    QApplication::setPalette(palette);
}

} // namespace goshawk::ui
