#include "model/import/script/row_reader.h"

#include "model/import/csv.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

using sql::Token;

constexpr std::string_view endOfCopy = "\\.";

bool asksForId(const Cursor& expression) {
    return std::ranges::any_of(expression.rest(),
                               [](const Token& token) { return token.isOneOf({"nextval", "next"}); });
}

void splitValues(const Cursor& values, std::vector<Cursor>& items) {
    const auto tokens = values.rest();
    items.clear();
    size_t start = 0;
    int depth = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != sql::TokenKind::Symbol)
            continue;
        const char c = tokens[i].text[0];
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        if (c == ',' && depth == 0) {
            items.emplace_back(tokens.subspan(start, i - start));
            start = i + 1;
        }
    }
    if (!tokens.empty())
        items.emplace_back(tokens.subspan(start));
}

struct CopyFormat {
    bool csv = false;
    bool header = false;
    char delimiter = '\0';
    std::optional<std::string> null;

    explicit CopyFormat(Cursor options) {
        while (!options.atEnd()) {
            const Token& word = options.take();
            options.accept("as");
            csv |= word.is("csv");
            header |= word.is("header") && !options.peek().isOneOf({"false", "off"});
            if (word.is("delimiter"))
                delimiter = options.peek().value()[0];
            if (word.is("null") && options.peek().kind == sql::TokenKind::String)
                null = options.peek().value();
        }
        delimiter = delimiter != '\0' ? delimiter : csv ? ',' : '\t';
        null = null.value_or(csv ? "" : "\\N");
    }
};

void splitCopyLine(std::string_view line, char delimiter, std::vector<CsvField>& fields) {
    fields.clear();
    size_t start = 0;
    for (size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '\\') {
            ++at;
        } else if (line[at] == delimiter) {
            fields.push_back({line.substr(start, at - start)});
            start = at + 1;
        }
    }
    fields.push_back({line.substr(start)});
}

} // namespace

RowHead RowHead::read(Cursor& cursor) {
    cursor.take();
    while (cursor.acceptAny({"into", "all", "ignore", "low_priority", "high_priority", "delayed", "or replace",
                             "or ignore", "or abort", "or fail", "or rollback"})) {
    }
    RowHead head{cursor.tableName()};
    if (cursor.acceptAny({"with", "partition"}))
        cursor.skip();
    if (cursor.accept("as"))
        cursor.take();
    if (cursor.peek().is('('))
        head.columns = cursor.nameList();
    return head;
}

RowReader::RowReader(RowLoader& loader, State& ended, State& running, bool ownSchema)
    : loader_(loader), ended_(ended), running_(running), ownSchema_(ownSchema), lookup_(loader.schema()),
      constants_(running.dialect()), counters_(loader.schema().tables.size()) {
    respell_ = [this](const std::string& text, const Column& column) {
        return respellServerText(text, column, running_.dateOrder, running_.encoding);
    };
    for (const DraftTable& draft : ended.builder.tables()) {
        if (const auto position = ownSchema ? ended.builder.positionOf(draft.id) : std::nullopt)
            counters_[*position] = {ended.about(draft).firstId, ended.about(draft).idStep};
    }
}

void RowReader::aim(const Cursor& head) {
    const std::string_view text = head.view();
    if (text == targetText_)
        return;
    targetText_ = text;
    target_ = {};
    RowHead named;
    try {
        Cursor cursor = head;
        named = RowHead::read(cursor);
    } catch (const NotUnderstood&) {
        return; // The first run made the note.
    }
    const int line = running_.lineOf(head.peek());
    const DraftTable* draft = running_.find(named.table);
    const auto position = tableOf(draft, named.table, line);
    if (!position || !loader_.wants(*position))
        return;
    target_ = {.table = *position, .named = !named.columns.empty()};
    const std::span<const Column> implied = target_.named ? std::span<const Column>()
                                            : draft       ? draft->columns
                                                          : table().columns;
    std::vector<std::string> names = named.columns;
    std::ranges::transform(implied, std::back_inserter(names), &Column::name);
    target_.columns = columnsOf(std::move(names), draft, line);
    for (size_t i = 0; i < implied.size(); ++i) {
        if (implied[i].computedSql.empty())
            target_.stored.push_back(target_.columns[i]);
        if (implied[i].computedSql.empty() && !implied[i].generated)
            target_.plain.push_back(target_.columns[i]);
    }
    for (const Column& column : table().columns)
        target_.quirks.push_back(quirkOf(column, running_.dialect()));
}

std::optional<int> RowReader::tableOf(const DraftTable* draft, const TableName& name, int line) {
    const DraftTable* last = draft && draft->id < ended_.builder.tables().size()
                                 ? &ended_.wholeOf(ended_.builder.tables()[draft->id])
                                 : nullptr;
    if (last && (last->dropped || ownSchema_))
        return ended_.builder.positionOf(last->id);
    const TableName& wanted = last ? last->name : name;
    const auto position = lookup_.find(wanted.name, wanted.schema);
    if (!position && !ownSchema_ && !wanted.name.starts_with("sqlite_"))
        loader_.note(line, fmt::format("The rows of {} are left out: the schema has no such table", wanted.text()));
    return position;
}

std::vector<int> RowReader::columnsOf(std::vector<std::string> names, const DraftTable* draft, int line) {
    if (draft && draft->id < ended_.builder.tables().size()) {
        const auto& renames = ended_.about(*draft).renames;
        for (size_t i = running_.about(*draft).renames.size(); i < renames.size(); ++i)
            std::ranges::replace_if(
                names, [&](const std::string& name) { return sameName(renames[i].first, name); }, renames[i].second);
    }
    std::vector<int> columns = dataColumns(table(), names);
    for (size_t i = 0; i < names.size(); ++i) {
        if (columns[i] < 0 && !names[i].empty())
            loader_.note(
                line, fmt::format("The values of {}.{} are left out: there is no such column", table().name, names[i]));
    }
    return columns;
}

const std::vector<int>* RowReader::layoutFor(size_t count) const {
    if (count == target_.columns.size())
        return &target_.columns;
    if (target_.named)
        return nullptr;
    if (count == target_.stored.size())
        return &target_.stored;
    if (running_.in(Dialect::SqlServer))
        return count == target_.plain.size() ? &target_.plain : nullptr;
    // PostgreSQL gives the remaining columns their defaults.
    const bool mayBeShort = count == 0 || running_.in(Dialect::PostgreSql) || running_.in(Dialect::Generic);
    return mayBeShort && count < target_.columns.size() ? &target_.columns : nullptr;
}

void RowReader::readInsert(StatementReader& reader) {
    aim(reader.tokens());
    while (reader.nextRow(target_.table >= 0)) {
        if (target_.table >= 0)
            readRow(reader.tokens(), reader.line());
    }
}

void RowReader::readRow(const Cursor& values, int line) {
    splitValues(values, items_);
    const std::vector<int>* layout = layoutFor(items_.size());
    if (!layout) {
        return loader_.leaveOut(target_.table, line,
                                fmt::format("it has {} values for {} columns", items_.size(), target_.columns.size()));
    }
    row_.resize(table().columns.size());
    for (size_t i = 0; i < items_.size(); ++i) {
        const int column = (*layout)[i];
        try {
            if (column >= 0)
                readValue(items_[i], column, line);
        } catch (const NotUnderstood&) {
            const Column& declared = table().columns[column];
            const TypeKind kind = declared.type.kind;
            if (kind != TypeKind::Text && kind != TypeKind::Binary)
                return loader_.leaveOut(target_.table, line, fmt::format("its {} is not a constant", declared.name));
            row_[column] = items_[i].text();
            loader_.noteLoss(line,
                             fmt::format("Some values of {}.{} are not constants, and are kept as they were written",
                                         table().name, declared.name));
        }
    }
    store(*layout, items_.size(), line);
}

void RowReader::readValue(const Cursor& expression, int column, int line) {
    Value& value = row_[column];
    const bool single = expression.rest().size() == 1;
    if (single && expression.peek().isLiteral())
        constants_.readLiteral(expression.peek(), value);
    else if (single && expression.peek().is("null"))
        value = {};
    else if (single && expression.peek().is("default"))
        return fillDefault(column, line);
    else
        value = asksForId(expression) ? nextId() : constants_.evaluate(expression);
    const Column& declared = table().columns[column];
    if (declared.generated &&
        (isNull(value) || (running_.in(Dialect::MySql) && !running_.zeroIsAnId && value == Value(int64_t{0}))))
        value = nextId();
    if (const Quirk quirk = target_.quirks[column]; quirk != Quirk::None)
        undoQuirk(value, quirk, declared);
}

Value RowReader::nextId() {
    Counter& counter = counters_[target_.table];
    const int64_t id = counter.next;
    if (__builtin_add_overflow(id, counter.step, &counter.next))
        counter.next = id;
    return id;
}

void RowReader::fillDefault(int column, int line) {
    const Column& declared = table().columns[column];
    Value& value = row_[column];
    value = declared.generated ? nextId() : Value();
    if (!declared.computedSql.empty())
        loader_.note(
            line, fmt::format("{}.{} is computed, and is NULL in the rows that lack it", table().name, declared.name));
    if (declared.generated || declared.defaultSql.empty())
        return;
    try {
        value = constants_.evaluate(Cursor(sql::tokenize(declared.defaultSql, {loader_.schema().dialect})));
        undoQuirk(value, target_.quirks[column], declared);
    } catch (const NotUnderstood&) {
        loader_.noteLoss(line, fmt::format("The default of {}.{} is not a constant, so the rows that use it have NULL",
                                           table().name, declared.name));
    }
}

void RowReader::store(const std::vector<int>& layout, size_t count, int line) {
    const std::vector<Column>& columns = table().columns;
    given_.assign(columns.size(), 0);
    for (const int column : std::span(layout).first(count)) {
        if (column >= 0)
            given_[column] = 1;
    }
    Counter& counter = counters_[target_.table];
    for (int i = 0; i < std::ssize(columns); ++i) {
        if (!given_[i])
            fillDefault(i, line);
        const auto* id = columns[i].generated ? std::get_if<int64_t>(&row_[i]) : nullptr;
        if (id && counter.step > 0 && *id >= counter.next && *id < INT64_MAX)
            counter.next = *id + 1;
    }
    loader_.add(target_.table, row_, line, respell_);
}

void RowReader::readCopy(Cursor statement, TextStream& stream) {
    aim(statement);
    if (target_.table < 0)
        return skipCopy(stream);
    statement.skipTo({"stdin"});
    const CopyFormat format(statement);
    stream.readLine();
    if (format.header)
        stream.readLine();
    CsvReader csv(stream, format.delimiter);
    std::vector<CsvField> split;
    for (int line = stream.line();; line = stream.line()) {
        const auto text = format.csv ? std::nullopt : stream.readLine();
        if (format.csv ? !csv.next() : !text)
            return;
        if (text)
            splitCopyLine(*text, format.delimiter, split);
        const auto fields = text ? std::span<const CsvField>(split) : csv.fields();
        if (fields.size() == 1 && fields[0].text == endOfCopy && !fields[0].quoted)
            return;
        const std::vector<int>& layout = target_.named ? target_.columns : target_.stored;
        if (fields.size() != layout.size()) {
            loader_.leaveOut(target_.table, line,
                             fmt::format("it has {} values for {} columns", fields.size(), layout.size()));
            continue;
        }
        row_.resize(table().columns.size());
        for (size_t i = 0; i < fields.size(); ++i) {
            if (layout[i] < 0)
                continue;
            Value& value = row_[layout[i]];
            if (!fields[i].quoted && fields[i].text == *format.null)
                value = {};
            else if (format.csv)
                emptyText(value) = fields[i].text;
            else
                sql::appendUnescaped(emptyText(value), fields[i].text);
            if (target_.quirks[layout[i]] == Quirk::Bytea)
                undoQuirk(value, Quirk::Bytea, table().columns[layout[i]]);
        }
        store(layout, layout.size(), line);
    }
}

void skipCopy(TextStream& stream) {
    for (auto line = stream.readLine(); line && *line != endOfCopy;)
        line = stream.readLine();
}

} // namespace rowsmith::script
