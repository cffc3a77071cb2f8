#pragma once

#include "tests/bench/bench.h"
#include "tests/support/window.h"

#include <QApplication>

namespace goshawk::bench {

/// run(), with an application that has no screen and a home of its own.
template <class Application = QApplication>
int runInWindow(int argc, char** argv, int least, const char* usage, void (*body)(const Arguments&))
{
    const test::TemporaryFolder home;
    test::isolateFromUser(home);
    const Application application(argc, argv);
    return run(argc, argv, least, usage, body);
}

} // namespace goshawk::bench
