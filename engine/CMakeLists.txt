find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavutil libswscale)
pkg_check_modules(FileFormats REQUIRED IMPORTED_TARGET libzip yaml-cpp)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3f)
# Debian ships OpenCV's CMake package only with all of OpenCV, so its two small modules are found directly.
find_path(OpenCvHeaders opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OpenCvCore opencv_core REQUIRED)
find_library(OpenCvImgproc opencv_imgproc REQUIRED)

# What the CUDA module needs too.
add_library(goshawk_plan STATIC
    core/text.cpp
    tracking/colour_names.cpp
    tracking/memory_plan.cpp
    tracking/parameter_table.cpp
    tracking/settings.cpp
)
target_include_directories(goshawk_plan PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(goshawk_plan PUBLIC cxx_std_20)
target_link_libraries(goshawk_plan PUBLIC fmt::fmt)

add_library(goshawk_engine STATIC
    analysis/assignment.cpp
    analysis/benchmark.cpp
    analysis/crowd_scores.cpp
    analysis/motion.cpp
    analysis/scores.cpp
    analysis/settings_fit.cpp
    analysis/world_map.cpp
    annotation/doubt.cpp
    annotation/imported_boxes.cpp
    annotation/key_insertion.cpp
    annotation/measurement.cpp
    annotation/project.cpp
    annotation/span_filler.cpp
    annotation/span_merge.cpp
    annotation/track.cpp
    annotation/track_cuts.cpp
    annotation/track_edits.cpp
    core/box.cpp
    core/cpu_budget.cpp
    core/output_file.cpp
    core/versions.cpp
    core/worker_pool.cpp
    formats/coco.cpp
    formats/codecs.cpp
    formats/csv.cpp
    formats/cvat_reader.cpp
    formats/cvat_writer.cpp
    formats/detection.cpp
    formats/format.cpp
    formats/input_text.cpp
    formats/json.cpp
    formats/kitti.cpp
    formats/label_file.cpp
    formats/mot.cpp
    formats/sequence_reader.cpp
    formats/sequence_writers.cpp
    formats/table_reader.cpp
    formats/track_builder.cpp
    formats/trax.cpp
    formats/yolo_reader.cpp
    formats/yolo_writer.cpp
    formats/zip.cpp
    schedule/checkpoints.cpp
    schedule/decoder_plan.cpp
    schedule/frame_cache.cpp
    schedule/round_planner.cpp
    schedule/scheduler.cpp
    schedule/tracking_thread.cpp
    storage/autosaver.cpp
    storage/database.cpp
    storage/project_changes.cpp
    storage/project_reader.cpp
    storage/project_writer.cpp
    storage/snapshots.cpp
    timing/step_rate.cpp
    timing/timing_journal.cpp
    timing/timing_statistics.cpp
    timing/timing_writer.cpp
    tracking/cpu/cpu_backend.cpp
    tracking/cpu/cpu_device.cpp
    tracking/cpu/fftw_transforms.cpp
    tracking/devices.cpp
    tracking/frame.cpp
    tracking/tracker.cpp
    video/demuxer.cpp
    video/frame_export.cpp
    video/frame_index.cpp
    video/image_folder.cpp
    video/joined_video.cpp
    video/nvdec_codec.cpp
    video/packed_pixels.cpp
    video/picture.cpp
    video/scaler.cpp
    video/scene.cpp
    video/stream_decoder.cpp
    video/video.cpp
    video/video_file.cpp
    video/video_render.cpp
)
target_include_directories(goshawk_engine SYSTEM PUBLIC ${OpenCvHeaders})
target_link_libraries(goshawk_engine
    PUBLIC goshawk_plan Threads::Threads ${OpenCvCore} ${OpenCvImgproc}
    PRIVATE PkgConfig::FFmpeg PkgConfig::Fftw PkgConfig::FileFormats pugixml::pugixml
            SQLite::SQLite3 ZLIB::ZLIB nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
)
set_source_files_properties(core/versions.cpp PROPERTIES COMPILE_DEFINITIONS GOSHAWK_VERSION="${PROJECT_VERSION}")
# The stages rely on the vectoriser. Neither maths option changes a result.
set_source_files_properties(tracking/cpu/cpu_backend.cpp tracking/cpu/cpu_device.cpp video/packed_pixels.cpp
    PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math;-ffp-contract=fast"
)

if(GOSHAWK_CUDA)
    include(CheckLanguage)
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        add_subdirectory(tracking/cuda)
    else()
        message(STATUS "nvcc was not found: Goshawk will track on the CPU only")
    endif()
endif()
