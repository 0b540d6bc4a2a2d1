#pragma once

#include "engine/outside/relational_backend.h"
#include "tests/support/random_database.h"

#include <functional>
#include <string>
#include <vector>

namespace rowsmith::testing {

TableRequest wholeTable(const Schema& schema, int table);

std::vector<Row> readAll(RelationalBackend& backend, const Schema& schema, const TableRequest& request, Cost& cost,
                         int64_t rowsAtOnce = 0);

/// The message of the InputError that it throws, or "no error".
std::string failureOf(const std::function<void()>& work);

/// How much a backend left to the client.
struct Surplus {
    int64_t unwanted = 0; ///< Rows of the tables that the requests did not want.
    int64_t given = 0;    ///< Those of them that came.
};

/// Holds a backend against a plain filter on seeded random requests. Gives the first fault, or "".
std::string faultOnRandomRequests(RelationalBackend& backend, const Database& database, uint64_t seed, int count,
                                  Surplus& surplus);

} // namespace rowsmith::testing
