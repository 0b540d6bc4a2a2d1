#include "model/import/script/dialect_signs.h"

#include "model/import/script/cursor.h"
#include "model/import/text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace rowsmith::script {
namespace {

using sql::Token;
using sql::TokenKind;
using enum Dialect;

/// Where a phrase must stand to count.
enum class Place {
    Anywhere,
    LineStart,
    AsType, ///< After a name, which tells the type "serial" from a column of that name.
    Comment
};

struct Sign {
    Dialect dialect;
    Place place;
    int weight; ///< 1 only breaks ties.
    std::vector<std::string_view> phrases;
};

const std::vector<Sign>& signs() {
    using enum Place;
    static const std::vector<Sign> all{
        {PostgreSql, Comment, 20, {"postgresql database"}},
        {PostgreSql, Comment, 2, {"postgresql", "postgres"}},
        {PostgreSql,
         LineStart,
         5,
         {"\\ c", "\\ connect", "\\ set", "\\ i", "\\ echo", "create extension", "create domain"}},
        {PostgreSql,
         Anywhere,
         4,
         {"::", "pg_catalog", "plpgsql", "search_path", "from stdin", "owner to", "table only", "nextval (",
          "inherits (", "as enum", "partition of", "without time zone", "using gin", "public ."}},
        {PostgreSql,
         AsType,
         3,
         {"serial", "bigserial", "smallserial", "bytea", "jsonb", "timestamptz", "citext", "tsvector", "int4", "int8",
          "inet"}},
        {PostgreSql, AsType, 2, {"character varying", "uuid"}},
        {MySql, Comment, 20, {"mysql dump", "mariadb dump", "phpmyadmin sql", "mysql workbench"}},
        {MySql, Comment, 2, {"mysql", "mariadb"}},
        {MySql, LineStart, 2, {"#"}},
        {MySql, LineStart, 5, {"delimiter", "lock tables", "set names"}},
        {MySql,
         Anywhere,
         5,
         {"auto_increment", "engine =", "default charset", "foreign_key_checks", "unique key",
          "on update current_timestamp", "utf8mb4", "innodb"}},
        {MySql, Anywhere, 3, {"`", "unsigned", "tinyint (", "int (", "bigint ("}},
        {MySql, AsType, 3, {"enum (", "mediumint", "longtext", "mediumtext", "tinytext", "longblob", "mediumblob"}},
        {Sqlite, Comment, 3, {"sqlite", "sqlite3", "sqlitestudio"}},
        {Sqlite, LineStart, 8, {"pragma", "create virtual table"}},
        {Sqlite, Anywhere, 8, {"autoincrement", "without rowid", "sqlite_sequence", "collate nocase", ") strict"}},
        {Sqlite, Anywhere, 2, {"[", "datetime ( '"}},
        {Sqlite, AsType, 1, {"integer", "blob"}},
        {SqlServer, Comment, 2, {"sql server", "sqlserver", "mssql"}},
        {SqlServer, LineStart, 6, {"go"}},
        {SqlServer,
         Anywhere,
         5,
         {"dbo .", "nonclustered", "clustered", "identity_insert", "ansi_nulls", "getdate (", "newid (", "( max )",
          "nocount"}},
        {SqlServer, Anywhere, 2, {"["}},
        {SqlServer, AsType, 4, {"identity", "uniqueidentifier", "datetime2", "datetimeoffset", "ntext"}},
        {SqlServer, AsType, 2, {"nvarchar"}},
        {Oracle, Comment, 2, {"oracle"}},
        {Oracle, LineStart, 3, {"rem", "prompt", "spool", "set define", "set echo"}},
        {Oracle, Anywhere, 6, {"varchar2", "nvarchar2", "pctfree", "from dual", ". nextval", "nologging"}},
        {Oracle, AsType, 3, {"number", "clob", "raw (", "sysdate"}},
    };
    return all;
}

/// Lower-case words and symbols. Brackets and backquotes are words before their names, and a string is '.
std::vector<std::string> wordsOf(std::string_view line, bool& inComment, std::string& comments) {
    std::vector<std::string> words;
    if (inComment) {
        const size_t end = line.find("*/");
        comments += line.substr(0, end);
        inComment = end == std::string_view::npos;
        line = inComment ? "" : line.substr(end + 2);
    }
    sql::LexicalRules rules;
    rules.comments = true;
    if (trimmed(line).starts_with('#')) {
        words.emplace_back("#");
        comments += std::exchange(line, {});
    }
    for (const Token& token : sql::tokenize(line, rules)) {
        const char first = token.text[0];
        inComment |= token.kind == TokenKind::Unclosed && first == '/';
        if (token.kind == TokenKind::Comment || inComment) {
            comments += token.text;
        } else if (token.kind == TokenKind::QuotedName) {
            if (first != '"')
                words.emplace_back(1, first);
            words.push_back(sameName(token.value(), "dbo") ? "dbo" : "name");
        } else if (token.isLiteral() || token.kind == TokenKind::Unclosed) {
            words.emplace_back(token.kind == TokenKind::Number ? "0" : "'");
        } else {
            words.push_back(token.is('[') ? "subscript" : asciiLower(token.text));
        }
    }
    return words;
}

class Scales {
public:
    Scales() {
        for (const Sign& sign : signs()) {
            for (const std::string_view phrase : sign.phrases)
                unseen_.emplace(phrase.substr(0, phrase.find(' ')), std::pair(&sign, phrase));
        }
    }

    /// Each phrase counts once.
    void weigh(const std::vector<std::string>& words, bool comment) {
        for (size_t i = 0; i < words.size(); ++i) {
            for (auto [entry, end] = unseen_.equal_range(words[i]); entry != end;) {
                const auto [sign, phrase] = entry->second;
                const bool counts =
                    comment == (sign->place == Place::Comment) && standsAt(words, i, phrase, sign->place);
                scores_[static_cast<size_t>(sign->dialect)] += counts ? sign->weight : 0;
                entry = counts ? unseen_.erase(entry) : std::next(entry);
            }
        }
    }

    int best() const { return std::ranges::max(scores_); }
    Dialect leader() const { return static_cast<Dialect>(std::ranges::max_element(scores_) - scores_.begin()); }
    /// "INTEGER" and "BLOB" alone are no sign of SQLite.
    bool clear() const { return best() > (leader() == Sqlite && unseen_.contains("[") ? 2 : 1); }

private:
    static bool standsAt(const std::vector<std::string>& words, size_t at, std::string_view phrase, Place place) {
        static constexpr std::array notNames{"(",  ",",      ".",      "as", "table", "exists", "into", "references",
                                             "on", "column", "select", "by", "where", "and",    "add",  "="};
        if ((place == Place::LineStart && (at > 0 || (phrase == "go" && words.size() > 1))) ||
            (place == Place::AsType && (at == 0 || std::ranges::count(notNames, words[at - 1]) > 0)))
            return false;
        std::string text = words[at];
        while (text.size() < phrase.size() && ++at < words.size())
            (text += ' ') += words[at];
        return text == phrase;
    }

    std::unordered_multimap<std::string_view, std::pair<const Sign*, std::string_view>> unseen_;
    std::array<int, 6> scores_{};
};

std::vector<std::string> proseOf(std::string_view comments) {
    std::vector<std::string> words(1);
    for (const char c : asciiLower(comments)) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            words.back() += c;
        else if (!words.back().empty())
            words.emplace_back();
    }
    return words;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

} // namespace

Dialect recogniseDialect(std::string_view head) {
    constexpr int certain = 15;
    constexpr size_t mostLineBytes = 4096;
    Scales scales;
    bool inComment = false;
    // Line by line, so that quoting which we do not yet know spoils one line at most.
    for (int lines = 0; lines < 4000 && !head.empty() && scales.best() < certain; ++lines) {
        const std::string_view line = takeLine(head);
        std::string comments;
        scales.weigh(wordsOf(line.substr(0, mostLineBytes), inComment, comments), false);
        inComment &= line.size() <= mostLineBytes;
        if (comments.starts_with("/*!"))
            return MySql;
        if (lines < 40)
            scales.weigh(proseOf(comments), true);
    }
    return scales.clear() ? scales.leader() : Generic;
}

} // namespace rowsmith::script
