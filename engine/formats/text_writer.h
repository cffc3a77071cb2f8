#pragma once

#include "engine/core/output_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string>

namespace goshawk {

/// A number rounded to at most `decimals` places, without trailing zeros, the same in every locale.
struct Rounded {
    double value;
    int decimals = 3;
};

/// A number with seven significant digits, for values whose unit is the user's.
struct Significant {
    double value;
};

/// Gathers text, and hands it to a file or a string in large pieces.
class TextWriter {
public:
    explicit TextWriter(OutputFile& file) : m_take([&file](std::string_view piece) { file.write(piece); }) {}
    explicit TextWriter(std::string& whole) : m_take([&whole](std::string_view piece) { whole += piece; }) {}

    template <class... Parts>
    void write(const Parts&... parts)
    {
        (append(parts), ...);
        if (m_text.size() > pieceBytes)
            flush();
    }

    /// Must be called last.
    void flush()
    {
        m_take(m_text);
        m_text.clear();
    }

private:
    static constexpr size_t pieceBytes = 1U << 16U;

    void append(char letter) { m_text += letter; }
    void append(std::string_view text) { m_text += text; }
    void append(int value) { append(std::int64_t{value}); }
    void append(std::int64_t value)
    {
        const fmt::format_int digits(value);
        m_text.append(digits.data(), digits.size());
    }
    void append(float value) { append(Rounded{value}); }
    void append(Significant number) { fmt::format_to(std::back_inserter(m_text), "{:.7g}", number.value + 0.0); }
    void append(Rounded number)
    {
        constexpr std::array<std::int64_t, 10> powers{1,       10,        100,        1000,        10'000,
                                                      100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
        std::int64_t unit = powers.at(static_cast<size_t>(number.decimals));
        if (!(std::abs(number.value) * static_cast<double>(unit) < 1e18)) {
            m_text += fmt::format("{}", std::isnan(number.value) ? 0 : std::clamp(number.value, -1e300, 1e300));
            return;
        }
        // In whole numbers, which is several times faster than formatting a float.
        const std::int64_t units = std::llround(std::abs(number.value) * static_cast<double>(unit));
        if (number.value < 0 && units > 0)
            m_text += '-';
        append(units / unit);
        if (units % unit != 0)
            m_text += '.';
        for (std::int64_t rest = units % unit; rest != 0; rest %= unit) {
            unit /= 10;
            m_text += static_cast<char>('0' + rest / unit);
        }
    }

    std::function<void(std::string_view)> m_take;
    std::string m_text;
};

} // namespace goshawk
