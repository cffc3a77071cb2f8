#pragma once

#include "engine/video/video.h"

#include <QMessageBox>

namespace goshawk::ui {

// These show their text as it is, never as markup: it holds file names and labels.

void showProblem(QWidget* parent, const QString& text);
void showNotes(QWidget* parent, const QString& text, const std::vector<std::string>& notes);
/// The index of the chosen answer, or -1 for `refusal` and Esc. The first answer is the default.
int ask(QWidget* parent, const QString& question, const QStringList& answers, const QString& refusal = {});
/// Runs `action`. False after an Error from it, which the user has then been told.
bool attempt(QWidget* parent, const std::function<void()>& action);

/// Asks again, with the cause, for as long as `use` throws an Error and the user does not give up.
void askForText(QWidget* parent, const QString& question, QString text,
                const std::function<void(const std::string&)>& use);

/// Runs `work` on another thread, with a progress dialog if it takes a while. The window keeps painting but takes no
/// input. False if it was cancelled, or if it failed, which the user has then been told.
bool runWithProgress(QWidget* parent, const QString& text, const std::function<void(const ProgressCallback&)>& work);

/// A progress dialog that asks `progress` for a share from 0 to 1 until that says nothing. False if cancelled.
bool waitWithProgress(QWidget* parent, const QString& text, const std::function<std::optional<double>()>& progress);

} // namespace goshawk::ui
