find_library(QCustomPlotLibrary QCustomPlotQt6 REQUIRED)

add_library(goshawk_ui STATIC
    canvas/analysis_painter.cpp
    canvas/canvas.cpp
    canvas/grip.cpp
    canvas/overlay_painter.cpp
    canvas/track_render.cpp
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
    timeline/review_strip.cpp
    timeline/timeline.cpp
    window/about.cpp
    window/actions.cpp
    window/analysis_menu.cpp
    window/bars.cpp
    window/dataset_dialog.cpp
    window/dialogs.cpp
    window/docks.cpp
    window/exchange.cpp
    window/go_menu.cpp
    window/icons.cpp
    window/key_help.cpp
    window/main_window.cpp
    window/preferences_dialog.cpp
    window/project_files.cpp
    window/shortcut_editor.cpp
    window/theme.cpp
    window/track_menus.cpp
    window/vocabulary_dialog.cpp
)
set_target_properties(goshawk_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(goshawk_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(goshawk_ui PUBLIC goshawk_engine Qt6::Widgets PRIVATE Qt6::PrintSupport ${QCustomPlotLibrary})
