#pragma once

#include "engine/outside/relational_backend.h"

#include <memory>
#include <string_view>

namespace rowsmith {

/// A database that is only read: a postgresql://, mysql:// or mariadb:// URL, or the path of a SQLite file. It connects
/// at once. Tables and columns are found by the names that they were imported under. No message holds a password.
std::unique_ptr<RelationalBackend> openRelational(std::string_view address, const Progress& progress = {});

/// Throws InputError unless the database has each of the tables, with all its columns, and lets them be read.
void checkTables(RelationalBackend& database, const Schema& schema, const std::vector<int>& tables,
                 const Progress& progress = {});

} // namespace rowsmith
