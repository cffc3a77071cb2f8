find_library(QCustomPlotLibrary QCustomPlotQt6 REQUIRED)

add_library(goshawk_ui STATIC
    canvas/analysis_painter.cpp
    canvas/canvas.cpp
    canvas/gestures.cpp
    canvas/grip.cpp
    canvas/overlay_painter.cpp
    canvas/track_render.cpp
    dialogs/about.cpp
    dialogs/dataset_dialog.cpp
    dialogs/dialogs.cpp
    dialogs/key_help.cpp
    dialogs/preferences_dialog.cpp
    dialogs/shortcut_editor.cpp
    dialogs/vocabulary_dialog.cpp
    files/exporter.cpp
    files/file_chooser.cpp
    files/imports.cpp
    files/project_opener.cpp
    files/project_saver.cpp
    files/video_finder.cpp
    menus/compare_menu.cpp
    menus/edit_menu.cpp
    menus/file_menu.cpp
    menus/go_menu.cpp
    menus/measure_menu.cpp
    menus/track_menu.cpp
    menus/tune_menu.cpp
    menus/view_menu.cpp
    model/comparison.cpp
    model/curve_store.cpp
    model/document.cpp
    model/frame_fetcher.cpp
    model/history.cpp
    model/inspector.cpp
    model/player.cpp
    model/preferences.cpp
    model/storage.cpp
    model/timeline_view.cpp
    model/track_commands.cpp
    model/tracking.cpp
    panels/chart.cpp
    panels/compare_panel.cpp
    panels/measure_panel.cpp
    panels/plot_stack.cpp
    panels/plots_panel.cpp
    panels/properties_panel.cpp
    panels/response_panel.cpp
    panels/settings_panel.cpp
    panels/stage_table.cpp
    panels/step_timeline.cpp
    panels/timings_panel.cpp
    panels/track_list.cpp
    timeline/lane_painter.cpp
    timeline/review_strip.cpp
    timeline/timeline.cpp
    window/actions.cpp
    window/bars.cpp
    window/docks.cpp
    window/icons.cpp
    window/main_window.cpp
    window/theme.cpp
)
set_target_properties(goshawk_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(goshawk_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(goshawk_ui PUBLIC goshawk_engine Qt6::Widgets PRIVATE Qt6::PrintSupport ${QCustomPlotLibrary})
