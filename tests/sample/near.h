#pragma once

#include <QTest>
#include <fmt/core.h>

/// Fails unless the two positive numbers are within `factor` of each other.
#define VERIFY_NEAR(actual, expected, factor)                                                                          \
    do {                                                                                                               \
        const auto nearActual = static_cast<double>(actual);                                                           \
        const auto nearExpected = static_cast<double>(expected);                                                       \
        QVERIFY2(nearActual <= nearExpected * (factor) && nearExpected <= nearActual * (factor),                       \
                 fmt::format("{} is {}, not about {}", #actual, nearActual, nearExpected).c_str());                    \
    } while (false)
