#include "tests/export/workshop.h"

#include "app/cli/command_line.h"
#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/import/text.h"
#include "model/row_file.h"
#include "rules/checks/check.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QtGlobal>
#include <fmt/core.h>

#include <sstream>

namespace rowsmith::testing {

const std::string awkwardScript = R"sql(
CREATE TABLE "order" (id INTEGER PRIMARY KEY AUTOINCREMENT, "it's ""x""" TEXT NOT NULL, "<script>&" TEXT, 总额 DECIMAL(8,2));
CREATE TABLE "line </svg> #{1}" (id INTEGER PRIMARY KEY, "order" INTEGER NOT NULL REFERENCES "order"(id), "a\b" BLOB);
INSERT INTO "order" VALUES (-5, '', NULL, 0.10), (1, 'it''s', '<b>', -9.50), (39, 'Ünï'') AND (', '', NULL), (92, '\x00', '日本', 100);
INSERT INTO "line </svg> #{1}" VALUES (1, 1, x'00ff27'), (2, 1, x''), (3, 39, NULL), (4, -5, x'2727');
)sql";

const std::string awkwardQueries = R"sql(
-- name: one <order>
SELECT * FROM "order" o JOIN "line </svg> #{1}" l ON l."order" = o.id WHERE o.id = :id;
-- name: by_text
SELECT id FROM "order" WHERE "it's ""x""" = :text;
-- name: add
INSERT INTO "order" ("it's ""x""") VALUES (:text);
)sql";

std::string awkwardDesign(const std::string& space) {
    const Family own{"it's #{x} é",
                     {{.table = "order"}},
                     {.versions = 3,
                      .bloom = Bloom::RowCol,
                      .compression = Compression::Gz,
                      .encoding = BlockEncoding::FastDiff,
                      .blockSize = 8192}};
    const Family lines{"l",
                       {{.table = "line </svg> #{1}", .kind = MemberKind::Nested}},
                       {.bloom = Bloom::None, .compression = Compression::Snappy, .mob = true, .mobThreshold = 5000}};
    const HTable orders{
        .name = space + ":order",
        .root = "order",
        .families = {own, lines},
        .splits = {std::string(1, '\0'), "\"#{1}", "'", std::string("\x2b\x80\0\0\x27", 5), "\\x41", "\xc3\xa9\xff"}};
    const HTable byId{.name = space + ":line.by-id", .root = "line </svg> #{1}", .key = {.salt = {.buckets = 2}}};
    return designText({"awkward\n'<design>", {orders, byId}});
}

std::string Workshop::path(const std::string& name) const {
    return folder_.path().toStdString() + '/' + name;
}

std::string Workshop::write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    writeFile(path(name), text);
    return path(name);
}

std::string Workshop::read(const std::string& name) const {
    return readFileBytes(path(name));
}

std::vector<std::string> Workshop::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

Workshop::Answer Workshop::run(const std::vector<std::string>& words) {
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::runCommandLine(words, {in, out, err});
    return {status, out.str(), err.str()};
}

std::string Workshop::must(const std::vector<std::string>& words) {
    const Answer answer = run(words);
    if (answer.status != 0) {
        qWarning("%s%s", answer.out.c_str(), answer.err.c_str());
        throw std::runtime_error(words.front() + " failed");
    }
    return answer.out;
}

std::string Workshop::project(const std::string& script, const std::string& queries, const std::string& design) const {
    std::string file = path("p.rowsmith");
    std::vector<std::string> words{"import", write("source.sql", script), "--dialect", "sqlite", "--force", "-o", file};
    if (!queries.empty())
        words.insert(words.end(), {"--queries", write("queries.sql", queries)});
    must(words);
    if (!design.empty())
        run({"design", file, "--from", write("design.json", design)});
    return file;
}

Project Workshop::randomProject(uint64_t seed, const std::string& space) const {
    Database database = randomDatabase(seed, {.tables = 3});
    Workload workload;
    for (uint64_t i = 0; i < 30; ++i) {
        const RandomStatement statement =
            i % 3 == 2 ? randomWrite(database, seed * 100 + i) : randomRead(database, seed * 100 + i, 1);
        workload.statements.push_back({fmt::format("s{}", i), statement.sql});
    }
    const std::string file = path(fmt::format("rows-{}.sqlite", seed));
    RowFileWriter writer(file, database.schema);
    for (int table = 0; table < std::ssize(database.rows); ++table) {
        // A large declared size makes the planner prefer keys, as it does in production.
        database.schema.tables[table].rows = 1e5;
        for (Row row : database.rows[table]) {
            row.resize(database.schema.tables[table].columns.size());
            writer.add(table, row);
        }
    }
    writer.commit();
    Project project{.schema = database.schema, .workload = workload, .rowFile = file};
    const auto scenario = prepareScenario(project);
    for (uint64_t attempt = 0; attempt < 100; ++attempt) {
        Design design = randomDesign(project.schema, seed * 100 + attempt);
        for (HTable& htable : design.htables)
            htable.name = space + ':' + htable.name;
        if (checkErrors(analyse(scenario, design)).errors == 0) {
            project.setDesign(design);
            return project;
        }
    }
    throw std::runtime_error("every random design has an error");
}

} // namespace rowsmith::testing
