#pragma once

#include "model/error.h"

#include <QString>
#include <QTest>

namespace rowsmith {

/// The message of the InputError that the call throws.
template <typename Call>
QString refusalOf(const Call& call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(nothing was refused)";
}

} // namespace rowsmith

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString whole = (text);                                                                                  \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
