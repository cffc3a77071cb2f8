#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

struct StoredProject {
    /// The video's path is absolute, and may no longer lead to it.
    Annotations annotations;
    /// Stays the same when the project is moved or saved elsewhere.
    std::string identity;
};

/// Throws an Error that names the file and says whether it is foreign, damaged or too new.
StoredProject readProjectFile(const std::filesystem::path& path);

/// All but the tracks and the vocabulary; quick for a file of any size.
StoredProject readProjectHeader(const std::filesystem::path& path);

std::string newProjectIdentity();

/// Whether `video` is the footage that a project was made on.
bool isSameFootage(const VideoInfo& stored, const VideoInfo& video);

/// Throws an Error if the video is gone, or is no longer that footage.
std::shared_ptr<const Video> reopenVideo(const VideoInfo& stored);

/// Keeps a project file up to date, and other writers away from it. The file is complete at every instant: changes go
/// to a hidden twin, which then trades places with it. SQLite's own journals would leave part of the work beside it.
class ProjectWriter {
public:
    /// Throws if another writer has the file, or if its folder cannot be written. The file is not touched yet.
    ProjectWriter(const std::filesystem::path& path, VideoInfo video, std::string identity);
    ~ProjectWriter();
    ProjectWriter(const ProjectWriter&) = delete;
    ProjectWriter& operator=(const ProjectWriter&) = delete;

    /// Says that the file holds just this, so that the first save too writes only what has changed.
    void adopt(const Project& project) { m_inFile = project; }
    /// If it throws, the file is as it was.
    void save(const Project& project);

private:
    void lock();
    void writeTwin(const Project& project);

    std::filesystem::path m_path;
    std::filesystem::path m_twinPath;
    std::filesystem::path m_lockPath;
    VideoInfo m_video;
    std::string m_identity;
    int m_lock = -1;
    std::optional<Project> m_inFile;
    std::optional<Project> m_inTwin;
};

/// Whether a writer has this file now.
bool isProjectInUse(const std::filesystem::path& path);

} // namespace goshawk
