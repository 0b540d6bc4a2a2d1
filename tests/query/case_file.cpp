#include "tests/query/case_file.h"

#include "model/import/import.h"
#include "model/wording.h"
#include "tests/support/answers.h"

#include <QFile>

namespace rowsmith::testing {
namespace {

void addRows(Database& database, const std::string& insert) {
    const BoundStatement bound = bindStatement(database.schema, insert);
    const Table& table = database.schema.tables[bound.write->table];
    std::vector<Row>& rows = database.rows[bound.write->table];
    for (const Row& values : answerOn(database, bound, {})) {
        Row& row = rows.emplace_back(table.width(), Value());
        if (table.hasSurrogate())
            row.back() = std::ssize(rows);
        for (size_t i = 0; i < values.size(); ++i)
            row[bound.write->assignments[i].column] = values[i];
    }
}

Case readCase(const QString& block, int line) {
    Case result{line};
    for (const QString& text : block.split('\n', Qt::SkipEmptyParts)) {
        if (text.startsWith("--?")) {
            for (const QString& value : text.mid(4).split(" | "))
                result.parameters.push_back(value == "NULL" ? Value() : value.toStdString());
        } else if (text.startsWith("-->") || text.startsWith("--!") || text.startsWith("--=")) {
            result.expected += text.toStdString() + "\n";
        } else if (!text.startsWith("-- ")) {
            result.sql += (result.sql.empty() ? "" : "\n") + text.toStdString();
        }
    }
    return result;
}

} // namespace

CaseFile readCaseFile(const std::string& name) {
    QFile file(QString::fromStdString(ROWSMITH_SOURCE_DIR "/tests/query/cases/" + name + ".sql"));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(name, "cannot be read");
    const QStringList blocks = QString::fromUtf8(file.readAll()).split("\n\n");
    CaseFile result{blocks[0].toStdString()};
    result.database.schema = importText(result.script, {enumNamed<Dialect>(name.substr(0, name.find('_')))}).schema;
    result.database.rows.resize(result.database.schema.tables.size());
    for (const QString& statement : blocks[0].split(";\n")) {
        if (statement.startsWith("INSERT"))
            addRows(result.database, statement.toStdString());
    }
    int line = 1;
    for (const QString& block : blocks) {
        if (line > 1)
            result.cases.push_back(readCase(block, line));
        line += static_cast<int>(block.count('\n')) + 2;
    }
    return result;
}

std::string rowLines(const std::vector<Row>& rows) {
    std::string lines;
    for (const Row& row : rows) {
        std::vector<std::string> values;
        for (const Value& value : row) {
            const std::string text = displayText(value);
            values.push_back(text.empty() || text.starts_with(' ') || text.ends_with(' ') ? "'" + text + "'" : text);
        }
        lines += "--> " + joined(values, " | ") + "\n";
    }
    return lines;
}

} // namespace rowsmith::testing
