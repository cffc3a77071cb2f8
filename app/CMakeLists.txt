find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(goshawk
    arguments.cpp
    bench_command.cpp
    convert_command.cpp
    eval_command.cpp
    frames_command.cpp
    info_command.cpp
    main.cpp
    manual_page.cpp
    render_command.cpp
    settings_command.cpp
    shared_options.cpp
    subcommands.cpp
    terminal.cpp
    track_command.cpp
    trax_command.cpp
    window_command.cpp
)
target_link_libraries(goshawk PRIVATE goshawk_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS goshawk DESTINATION bin)
