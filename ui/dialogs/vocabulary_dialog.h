#pragma once

#include "ui/model/track_commands.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace goshawk::ui {

/// Edits the labels with their colours, and the attributes.
class VocabularyDialog : public QDialog {
    Q_OBJECT

public:
    VocabularyDialog(const Vocabulary& vocabulary, QWidget* parent);

    Vocabulary vocabulary() const;
    Renaming labelRenaming() const;
    Renaming attributeRenaming() const;

    void accept() override;

private:
    QWidget* withButtons(const QString& title, QTableWidget* table, const std::function<void()>& addRow);
    void addLabelRow(const Label& label);
    void addAttributeRow(const Attribute& attribute);

    QTableWidget* m_labels;
    QTableWidget* m_attributes;
    QLabel* m_problem;
};

} // namespace goshawk::ui
