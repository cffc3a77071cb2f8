#pragma once

// The edits that the views and the menus share, each as one undo step.

#include "ui/model/document.h"

namespace goshawk::ui {

/// Gives the selected track this box as a keyframe.
void placeSelected(Document& document, const QString& name, int frame, const Box& box, Gesture gesture = 0);
/// A name that the vocabulary lacks is added to it.
void labelSelected(Document& document, const std::string& label);
void renumberSelected(Document& document, int newId);
void deleteSelected(Document& document);
void splitSelected(Document& document, int frame);
void mergeTracks(Document& document, int keptId, int otherId);
/// For the flags that a locked track may change too.
void toggleSelected(Document& document, const QString& name, bool Track::* flag);

/// Tracks again all that is neither locked, reviewed nor imported, and has no settings of its own.
void changeSettings(Document& document, const Settings& settings);
/// Of the selected track; with nothing it follows the project again.
void changeTrackSettings(Document& document, const std::optional<Settings>& settings);
/// An Error from `edit` changes nothing, and is shown to the user.
void changeMeasurement(Document& document, const QString& name, const std::function<void(Measurement&)>& edit);

/// Old names to new ones; a name that is missing was deleted.
using Renaming = std::map<std::string, std::string>;
void changeVocabulary(Document& document, const Vocabulary& vocabulary, const Renaming& labels,
                      const Renaming& attributes);

/// Adds tracks; one whose id is taken gets a new one. Returns how many did.
int importTracks(Document& document, const Project& imported);
void revertTo(Document& document, const Project& earlier);

} // namespace goshawk::ui
