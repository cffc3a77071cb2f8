#pragma once

#include "ui/files/file_chooser.h"

namespace goshawk::ui {

/// Adds a file's tracks to the document, and tells the user what was skipped. An empty `format` is found from the file.
void importFile(QWidget* parent, Document& document, const std::filesystem::path& path, std::string_view format);
void importChosenFile(QWidget* parent, Document& document, const FileChooser& chooser);

/// Puts the labels of a file of the user's choice before the document's own, and returns them.
std::optional<Vocabulary> loadChosenLabels(QWidget* parent, Document& document, const FileChooser& chooser);

} // namespace goshawk::ui
